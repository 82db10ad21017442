; from: 22
; to 3.2: rewritten nvptx-vector-operations
; to 3.5: no nvptx-vector-operations
target triple = "nvptx64-nvidia-cuda"
define float @f(<2 x i32> %a, i32 %i) {
  %v = sitofp <2 x i32> %a to <2 x float>
  %r = extractelement <2 x float> %v, i32 %i
  ret float %r
}

; --- 3.2 ---
; LLVM 3.2 assembly
target triple = "nvptx64-nvidia-cuda"

define float @f(<2 x i32> %a, i32 %i) {
  %1 = extractelement <2 x i32> %a, i32 0
  %2 = sitofp i32 %1 to float
  %3 = extractelement <2 x i32> %a, i32 1
  %4 = sitofp i32 %3 to float
  %5 = insertelement <2 x float> undef, float %2, i32 0
  %v = insertelement <2 x float> %5, float %4, i32 1
  %6 = icmp eq i32 %i, 0
  %7 = extractelement <2 x float> %v, i32 0
  %8 = select i1 %6, float %7, float %7
  %9 = icmp eq i32 %i, 1
  %10 = extractelement <2 x float> %v, i32 1
  %r = select i1 %9, float %10, float %8
  ret float %r
}
