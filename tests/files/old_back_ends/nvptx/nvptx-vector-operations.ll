; from: 22
; to 3.2: rewritten nvptx-vector-operations
; to 3.5: no nvptx-vector-operations
target triple = "nvptx64-nvidia-cuda"
define float @f(<2 x i32> %a, i32 %i) {
  %v = sitofp <2 x i32> %a to <2 x float>
  %r = extractelement <2 x float> %v, i32 %i
  ret float %r
}
