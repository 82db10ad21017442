; from: 22
; to 9: rewritten machine-intrinsics
; to 14: no machine-intrinsics
target triple = "wasm32-unknown-unknown"
define <16 x i8> @narrow(<8 x i16> %a, <8 x i16> %b) {
  %r = call <16 x i8> @llvm.wasm.narrow.unsigned.v16i8.v8i16(<8 x i16> %a, <8 x i16> %b)
  ret <16 x i8> %r
}
define <4 x float> @least(<4 x float> %a, <4 x float> %b) {
  %r = call <4 x float> @llvm.wasm.pmin.v4f32(<4 x float> %a, <4 x float> %b)
  ret <4 x float> %r
}
define i32 @truncate(float %a) {
  %r = call i32 @llvm.wasm.trunc.signed.i32.f32(float %a)
  ret i32 %r
}
