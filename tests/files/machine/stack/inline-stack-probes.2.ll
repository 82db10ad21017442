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
