; from: 22
; to metal: rewritten metal-builtins
target triple = "air64-apple-macosx15.0.0"
define void @f(float %x, half %h, bfloat %b, <2 x float> %v, i32 %i, i24 %odd) {
  %precise = call float @llvm.sin.f32(float %x)
  %fast = call afn float @llvm.sin.f32(float %x)
  %half = call afn half @llvm.pow.f16(half %h, half %h)
  %rounded = call half @llvm.round.f16(half %h)
  %brain = call bfloat @llvm.sqrt.bf16(bfloat %b)
  %lanes = call <2 x float> @llvm.maxnum.v2f32(<2 x float> %v, <2 x float> zeroinitializer)
  %even = call float @llvm.roundeven.f32(float %x)
  %stays = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
  %magnitude = call i32 @llvm.abs.i32(i32 %i, i1 true)
  %leading = call i24 @llvm.ctlz.i24(i24 %odd, i1 false)
  %trailing = call i24 @llvm.cttz.i24(i24 %odd, i1 false)
  %reversed = call i24 @llvm.bitreverse.i24(i24 %odd)
  ret void
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}
