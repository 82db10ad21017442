; from: 22
; to 18: rewritten library-intrinsics
target triple = "i686-pc-windows-msvc"
define float @f(float %a) {
  %r = call float @llvm.tan.f32(float %a)
  ret float %r
}
