; from: 17
; to 18: dropped portable-scalable-variants
; to 16: no portable-scalable-variants
declare float @g(float)
declare <vscale x 4 x float> @h(<vscale x 4 x float>)
define float @f(float %x) {
  %r = call float @g(float %x) "vector-function-abi-variant"="_ZGV_LLVM_Nxv_g(h)"
  ret float %r
}

; --- 18 ---
; LLVM 18 assembly
declare float @g(float)

declare <vscale x 4 x float> @h(<vscale x 4 x float>)

define float @f(float %x) {
  %r = call float @g(float %x)
  ret float %r
}
