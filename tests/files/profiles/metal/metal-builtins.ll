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

; --- metal ---
; LLVM 14 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "air64-apple-macosx15.0.0"

define void @f(float %x, half %h, bfloat %b, <2 x float> %v, i32 %i, i24 %odd) {
  %precise = call float @air.sin.f32(float %x)
  %fast = call float @air.fast_sin.f32(float %x)
  %half = call half @air.pow.f16(half %h, half %h)
  %1 = fpext half %h to float
  %2 = call float @air.round.f32(float %1)
  %rounded = fptrunc float %2 to half
  %3 = fpext bfloat %b to float
  %4 = call float @air.sqrt.f32(float %3)
  %brain = fptrunc float %4 to bfloat
  %5 = extractelement <2 x float> %v, i32 0
  %6 = call float @air.fmax.f32(float %5, float 0.0)
  %7 = extractelement <2 x float> %v, i32 1
  %8 = call float @air.fmax.f32(float %7, float 0.0)
  %9 = insertelement <2 x float> undef, float %6, i32 0
  %lanes = insertelement <2 x float> %9, float %8, i32 1
  %even = call float @air.rint.f32(float %x)
  %stays = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
  %magnitude = call i32 @air.abs.s.i32(i32 %i)
  %10 = zext i24 %odd to i32
  %11 = call i32 @air.clz.i32(i32 %10, i1 false)
  %12 = sub i32 %11, 8
  %leading = trunc i32 %12 to i24
  %13 = zext i24 %odd to i32
  %14 = or i32 %13, 16777216
  %15 = call i32 @air.ctz.i32(i32 %14, i1 false)
  %trailing = trunc i32 %15 to i24
  %16 = zext i24 %odd to i32
  %17 = call i32 @air.reverse_bits.i32(i32 %16)
  %18 = lshr i32 %17, 8
  %reversed = trunc i32 %18 to i24
  ret void
}

declare float @llvm.sin.f32(float)

declare half @llvm.pow.f16(half, half)

declare half @llvm.round.f16(half)

declare bfloat @llvm.sqrt.bf16(bfloat)

declare <2 x float> @llvm.maxnum.v2f32(<2 x float>, <2 x float>)

declare float @llvm.roundeven.f32(float)

declare float @llvm.fmuladd.f32(float, float, float)

declare i32 @llvm.abs.i32(i32, i1)

declare i24 @llvm.ctlz.i24(i24, i1)

declare i24 @llvm.cttz.i24(i24, i1)

declare i24 @llvm.bitreverse.i24(i24)

declare float @air.sin.f32(float) #0

declare float @air.fast_sin.f32(float) #0

declare half @air.pow.f16(half, half) #0

declare float @air.round.f32(float) #0

declare float @air.sqrt.f32(float) #0

declare float @air.fmax.f32(float, float) #0

declare float @air.rint.f32(float) #0

declare i32 @air.abs.s.i32(i32) #0

declare i32 @air.clz.i32(i32, i1) #0

declare i32 @air.ctz.i32(i32, i1) #0

declare i32 @air.reverse_bits.i32(i32) #0

attributes #0 = { nounwind willreturn readnone }

!air.version = !{!0}
!air.language_version = !{!1}

!0 = !{i32 2, i32 7, i32 0}
!1 = !{!"Metal", i32 3, i32 2, i32 0}
