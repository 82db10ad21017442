; from: 22
; to metal: rewritten metal-expanded-intrinsics
target triple = "air64-apple-macosx15.0.0"
define void @f(float %x, i32 %n) {
  %signed = call float @llvm.copysign.f32(float 1.0, float %x)
  %whole = call i32 @llvm.lround.i32.f32(float %x)
  %power = call float @llvm.powi.f32.i32(float %x, i32 %n)
  ret void
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}
