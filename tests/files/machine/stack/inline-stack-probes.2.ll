; from: 22
; to 17: rewritten inline-stack-probes
; to 18: no inline-stack-probes
target triple = "aarch64-unknown-linux-gnu"
declare void @use(ptr)
define void @f(i32 %n) "probe-stack"="inline-asm" {
  %some = alloca i64, i32 %n
  call void @use(ptr %some)
  ret void
}

; --- 17 ---
; LLVM 17 assembly
target triple = "aarch64-unknown-linux-gnu"

declare void @use(ptr)

define void @f(i32 %n) {
  %1 = alloca i64
  %2 = zext i32 %n to i64
  %3 = mul i64 %2, 8
  %4 = call ptr @llvm.stacksave()
  store volatile i64 1024, ptr %1
  %5 = load volatile i64, ptr %1
  br label %6

6:
  %7 = phi i64 [ 0, %0 ], [ %9, %6 ]
  %8 = alloca i8, i64 %5, align 1
  store volatile i8 0, ptr %8
  %9 = add i64 %7, %5
  %10 = icmp uge i64 %9, %3
  br i1 %10, label %11, label %6

11:
  call void @llvm.stackrestore(ptr %4)
  %some = alloca i64, i32 %n
  call void @use(ptr %some)
  ret void
}

declare ptr @llvm.stacksave()

declare void @llvm.stackrestore(ptr)
