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

; --- 5 ---
; LLVM 5 assembly
target triple = "armv8a-unknown-linux-gnueabihf"

define <2 x i32> @dot(<2 x i32> %a, <8 x i8> %b, <8 x i8> %c) {
  %1 = shufflevector <8 x i8> %b, <8 x i8> %b, <2 x i32> <i32 0, i32 4>
  %2 = zext <2 x i8> %1 to <2 x i32>
  %3 = shufflevector <8 x i8> %c, <8 x i8> %c, <2 x i32> <i32 0, i32 4>
  %4 = sext <2 x i8> %3 to <2 x i32>
  %5 = mul <2 x i32> %2, %4
  %6 = add <2 x i32> %a, %5
  %7 = shufflevector <8 x i8> %b, <8 x i8> %b, <2 x i32> <i32 1, i32 5>
  %8 = zext <2 x i8> %7 to <2 x i32>
  %9 = shufflevector <8 x i8> %c, <8 x i8> %c, <2 x i32> <i32 1, i32 5>
  %10 = sext <2 x i8> %9 to <2 x i32>
  %11 = mul <2 x i32> %8, %10
  %12 = add <2 x i32> %6, %11
  %13 = shufflevector <8 x i8> %b, <8 x i8> %b, <2 x i32> <i32 2, i32 6>
  %14 = zext <2 x i8> %13 to <2 x i32>
  %15 = shufflevector <8 x i8> %c, <8 x i8> %c, <2 x i32> <i32 2, i32 6>
  %16 = sext <2 x i8> %15 to <2 x i32>
  %17 = mul <2 x i32> %14, %16
  %18 = add <2 x i32> %12, %17
  %19 = shufflevector <8 x i8> %b, <8 x i8> %b, <2 x i32> <i32 3, i32 7>
  %20 = zext <2 x i8> %19 to <2 x i32>
  %21 = shufflevector <8 x i8> %c, <8 x i8> %c, <2 x i32> <i32 3, i32 7>
  %22 = sext <2 x i8> %21 to <2 x i32>
  %23 = mul <2 x i32> %20, %22
  %r = add <2 x i32> %18, %23
  ret <2 x i32> %r
}

define <8 x i16> @accumulate(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %1 = sext <8 x i16> %a to <8 x i32>
  %2 = sext <8 x i16> %b to <8 x i32>
  %3 = sext <8 x i16> %c to <8 x i32>
  %4 = mul <8 x i32> %2, %3
  %5 = sub <8 x i32> <i32 16384, i32 16384, i32 16384, i32 16384, i32 16384, i32 16384, i32 16384, i32 16384>, %4
  %6 = ashr <8 x i32> %5, <i32 15, i32 15, i32 15, i32 15, i32 15, i32 15, i32 15, i32 15>
  %7 = add <8 x i32> %1, %6
  %8 = icmp sgt <8 x i32> %7, <i32 -32768, i32 -32768, i32 -32768, i32 -32768, i32 -32768, i32 -32768, i32 -32768, i32 -32768>
  %9 = select <8 x i1> %8, <8 x i32> %7, <8 x i32> <i32 -32768, i32 -32768, i32 -32768, i32 -32768, i32 -32768, i32 -32768, i32 -32768, i32 -32768>
  %10 = icmp slt <8 x i32> %9, <i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767>
  %11 = select <8 x i1> %10, <8 x i32> %9, <8 x i32> <i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767>
  %r = trunc <8 x i32> %11 to <8 x i16>
  ret <8 x i16> %r
}

define <2 x float> @turn(<2 x float> %a, <2 x float> %b) {
  %1 = bitcast <2 x float> %b to <2 x i32>
  %2 = xor <2 x i32> %1, <i32 -2147483648, i32 -2147483648>
  %3 = bitcast <2 x i32> %2 to <2 x float>
  %4 = shufflevector <2 x float> %b, <2 x float> %3, <2 x i32> <i32 3, i32 0>
  %r = fadd <2 x float> %a, %4
  ret <2 x float> %r
}

define { <4 x i16>, <4 x i16> } @spread(i16* %a) {
  %1 = getelementptr i16, i16* %a, i32 0
  %2 = load i16, i16* %1, align 1
  %3 = insertelement <4 x i16> undef, i16 %2, i32 0
  %4 = shufflevector <4 x i16> %3, <4 x i16> undef, <4 x i32> zeroinitializer
  %5 = getelementptr i16, i16* %a, i32 1
  %6 = load i16, i16* %5, align 1
  %7 = insertelement <4 x i16> undef, i16 %6, i32 0
  %8 = shufflevector <4 x i16> %7, <4 x i16> undef, <4 x i32> zeroinitializer
  %9 = insertvalue { <4 x i16>, <4 x i16> } undef, <4 x i16> %4, 0
  %r = insertvalue { <4 x i16>, <4 x i16> } %9, <4 x i16> %8, 1
  ret { <4 x i16>, <4 x i16> } %r
}
