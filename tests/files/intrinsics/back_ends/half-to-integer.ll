; from: 22
; to 21: rewritten half-to-integer
; to 22: no half-to-integer
define i32 @f(half %x) {
  %r = call i32 @llvm.lrint.i32.f16(half %x)
  ret i32 %r
}
