; from: 22
; to 10: rewritten inline-stack-probes
; to 11: no inline-stack-probes
target triple = "x86_64-unknown-linux-gnu"
declare void @use(ptr, ptr)
define void @f() "probe-stack"="inline-asm" {
  %large = alloca [9000 x i8]
  %small = alloca i32
  call void @use(ptr %large, ptr %small)
  ret void
}

; --- 10 ---
; LLVM 10 assembly
target triple = "x86_64-unknown-linux-gnu"

declare void @use(i8*, i32*)

define void @f() {
  %1 = alloca i64
  %small = alloca i32
  %2 = zext i32 1 to i64
  %3 = mul i64 %2, 9000
  %4 = call i8* @llvm.stacksave()
  store volatile i64 1024, i64* %1
  %5 = load volatile i64, i64* %1
  br label %6

6:
  %7 = phi i64 [ 0, %0 ], [ %9, %6 ]
  %8 = alloca i8, i64 %5, align 1
  store volatile i8 0, i8* %8
  %9 = add i64 %7, %5
  %10 = icmp uge i64 %9, %3
  br i1 %10, label %11, label %6

11:
  call void @llvm.stackrestore(i8* %4)
  %large = alloca [9000 x i8]
  %12 = bitcast [9000 x i8]* %large to i8*
  call void @use(i8* %12, i32* %small)
  ret void
}

declare i8* @llvm.stacksave()

declare void @llvm.stackrestore(i8*)
