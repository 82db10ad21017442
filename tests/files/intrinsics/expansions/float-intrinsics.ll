; from: 22
; to 14: rewritten float-intrinsics
; to 18: no float-intrinsics
define i1 @f(float %x) {
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 512)
  ret i1 %r
}
