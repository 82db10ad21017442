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
