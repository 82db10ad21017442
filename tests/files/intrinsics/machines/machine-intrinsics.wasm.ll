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

; --- 9 ---
; LLVM 9 assembly
target triple = "wasm32-unknown-unknown"

define <16 x i8> @narrow(<8 x i16> %a, <8 x i16> %b) {
  %1 = icmp sgt <8 x i16> %a, zeroinitializer
  %2 = select <8 x i1> %1, <8 x i16> %a, <8 x i16> zeroinitializer
  %3 = icmp slt <8 x i16> %2, <i16 255, i16 255, i16 255, i16 255, i16 255, i16 255, i16 255, i16 255>
  %4 = select <8 x i1> %3, <8 x i16> %2, <8 x i16> <i16 255, i16 255, i16 255, i16 255, i16 255, i16 255, i16 255, i16 255>
  %5 = trunc <8 x i16> %4 to <8 x i8>
  %6 = icmp sgt <8 x i16> %b, zeroinitializer
  %7 = select <8 x i1> %6, <8 x i16> %b, <8 x i16> zeroinitializer
  %8 = icmp slt <8 x i16> %7, <i16 255, i16 255, i16 255, i16 255, i16 255, i16 255, i16 255, i16 255>
  %9 = select <8 x i1> %8, <8 x i16> %7, <8 x i16> <i16 255, i16 255, i16 255, i16 255, i16 255, i16 255, i16 255, i16 255>
  %10 = trunc <8 x i16> %9 to <8 x i8>
  %r = shufflevector <8 x i8> %5, <8 x i8> %10, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  ret <16 x i8> %r
}

define <4 x float> @least(<4 x float> %a, <4 x float> %b) {
  %1 = fcmp olt <4 x float> %b, %a
  %r = select <4 x i1> %1, <4 x float> %b, <4 x float> %a
  ret <4 x float> %r
}

define i32 @truncate(float %a) {
  %1 = call float @llvm.trunc.f32(float %a)
  %2 = fcmp oge float %1, -2147483648.0
  %3 = fcmp olt float %1, 2147483648.0
  %4 = and i1 %2, %3
  br i1 %4, label %6, label %5

5:
  call void @llvm.trap()
  unreachable

6:
  %r = fptosi float %a to i32
  ret i32 %r
}

declare float @llvm.trunc.f32(float)

declare void @llvm.trap()
