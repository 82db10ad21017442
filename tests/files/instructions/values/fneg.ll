; from: 22
; to 7: rewritten fneg
; to 8: no fneg
define float @f(float %x) {
  %a = fneg float %x
  %b = fneg nnan float %a
  ret float %b
}

; --- 7 ---
; LLVM 7 assembly
define float @f(float %x) {
  %1 = bitcast float %x to i32
  %2 = xor i32 %1, -2147483648
  %a = bitcast i32 %2 to float
  %b = fsub nnan float -0.0, %a
  ret float %b
}
