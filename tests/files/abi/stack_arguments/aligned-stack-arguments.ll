; from: 22
; to 20: rewritten aligned-stack-arguments
; to 21: no aligned-stack-arguments
target triple = "i686-unknown-linux-gnu"
define void @f(i32 %n, fp128 %x) {
  call void @f(i32 %n, fp128 %x)
  ret void
}
