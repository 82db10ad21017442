; from: 22
; to 7: rewritten intrinsics-as-assembly
; to 14: no intrinsics-as-assembly
target triple = "aarch64-unknown-linux-gnu"
define <8 x i16> @accumulate(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %r = call <8 x i16> @llvm.aarch64.neon.sqrdmlah.v8i16(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c)
  ret <8 x i16> %r
}
define <4 x i32> @hash(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c) {
  %r = call <4 x i32> @llvm.aarch64.crypto.sm3tt1a(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c, i64 2)
  ret <4 x i32> %r
}

; --- 7 ---
; LLVM 7 assembly
target triple = "aarch64-unknown-linux-gnu"

define <8 x i16> @accumulate(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %r = call <8 x i16> asm ".inst 0x6e428420 /* sqrdmlah */", "={q0},{q0},{q1},{q2}"(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) #0
  ret <8 x i16> %r
}

define <4 x i32> @hash(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c) {
  %r = call <4 x i32> asm ".inst 0xce428020 + ((${4:c} & 3) << 12) /* sm3tt1a */", "={q0},{q0},{q1},{q2},i"(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c, i64 2) #0
  ret <4 x i32> %r
}

attributes #0 = { nounwind }
