; from: 22
; to nvvm-12.9: rewritten nvvm-memory-functions
target triple = "nvptx64-nvidia-cuda"
declare i32 @memcmp(ptr, ptr, i64)
declare i64 @strlen(ptr)
declare ptr @memset(ptr, i32, i64)
define i32 @f(ptr %a, ptr %b) {
  %n = call i64 @strlen(ptr %a)
  %c = call ptr @memset(ptr %b, i32 0, i64 %n)
  %d = call i32 @memcmp(ptr %a, ptr %c, i64 %n)
  ret i32 %d
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare i32 @memcmp(i8*, i8*, i64)

declare i64 @strlen(i8*)

declare i8* @memset(i8*, i32, i64)

define i32 @f(i8* %a, i8* %b) {
  br label %1

; <label>:1:
  %n = phi i64 [ 0, %0 ], [ %5, %1 ]
  %2 = getelementptr i8, i8* %a, i64 %n
  %3 = load i8, i8* %2, align 1
  %4 = zext i8 %3 to i32
  %5 = add i64 %n, 1
  %6 = icmp eq i32 %4, 0
  br i1 %6, label %7, label %1

; <label>:7:
  %8 = trunc i32 0 to i8
  call void @llvm.memset.p0i8.i64(i8* %b, i8 %8, i64 %n, i1 false)
  %9 = icmp eq i64 %n, 0
  br i1 %9, label %25, label %10

; <label>:10:
  br label %11

; <label>:11:
  %12 = phi i64 [ 0, %10 ], [ %20, %11 ]
  %13 = getelementptr i8, i8* %a, i64 %12
  %14 = load i8, i8* %13, align 1
  %15 = zext i8 %14 to i32
  %16 = getelementptr i8, i8* %b, i64 %12
  %17 = load i8, i8* %16, align 1
  %18 = zext i8 %17 to i32
  %19 = sub i32 %15, %18
  %20 = add i64 %12, 1
  %21 = icmp ne i32 %15, %18
  %22 = icmp eq i64 %20, %n
  %23 = or i1 %21, %22
  br i1 %23, label %24, label %11

; <label>:24:
  br label %25

; <label>:25:
  %d = phi i32 [ 0, %7 ], [ %19, %24 ]
  ret i32 %d
}

declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
