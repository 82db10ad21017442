; from: 22
; to 3.2: rewritten nvptx-generic-intrinsics
; to 3.5: no nvptx-generic-intrinsics
target triple = "nvptx64-nvidia-cuda"
define float @f(i16 %a) {
  %zeros = call i16 @llvm.ctlz.i16(i16 %a, i1 false)
  %x = uitofp i16 %zeros to float
  %r = call float @llvm.round.f32(float %x)
  ret float %r
}
