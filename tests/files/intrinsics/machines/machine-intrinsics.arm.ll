; from: 22
; to 5: rewritten machine-intrinsics
; to 14: no machine-intrinsics
target triple = "armv8a-unknown-linux-gnueabihf"
define <2 x i32> @dot(<2 x i32> %a, <8 x i8> %b, <8 x i8> %c) {
  %r = call <2 x i32> @llvm.arm.neon.usdot.v2i32.v8i8(<2 x i32> %a, <8 x i8> %b, <8 x i8> %c)
  ret <2 x i32> %r
}
define <8 x i16> @accumulate(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %r = call <8 x i16> @llvm.arm.neon.vqrdmlsh.v8i16(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c)
  ret <8 x i16> %r
}
define <2 x float> @turn(<2 x float> %a, <2 x float> %b) {
  %r = call <2 x float> @llvm.arm.neon.vcadd.rot90.v2f32(<2 x float> %a, <2 x float> %b)
  ret <2 x float> %r
}
define { <4 x i16>, <4 x i16> } @spread(ptr %a) {
  %r = call { <4 x i16>, <4 x i16> } @llvm.arm.neon.vld2dup.v4i16.p0(ptr %a, i32 2)
  ret { <4 x i16>, <4 x i16> } %r
}
