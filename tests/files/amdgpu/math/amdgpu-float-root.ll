; from: 22
; to 17: rewritten amdgpu-float-root
target triple = "amdgcn-amd-amdhsa"
define float @f(float %x) {
  %y = call float @llvm.sqrt(float %x)
  ret float %y
}
define float @tolerant(float %x) {
  %y = call float @llvm.sqrt(float %x), !fpmath !0
  ret float %y
}
!0 = !{float 3.0}
