; from: 22
; to 2.9: rewritten wide-unsigned-overflow
; to 4: no wide-unsigned-overflow
define { i72, i1 } @f(i72 %a, i72 %b) {
  %r = call { i72, i1 } @llvm.umul.with.overflow.i72(i72 %a, i72 %b)
  ret { i72, i1 } %r
}
