; from: 7
; to 14: kept reader-upgraded-intrinsics
; to 7: no reader-upgraded-intrinsics
declare <16 x i8> @llvm.x86.sse2.pavg.b(<16 x i8>, <16 x i8>)
declare <16 x i8> @llvm.x86.sse2.padds.b(<16 x i8>, <16 x i8>)
define <16 x i8> @f(<16 x i8> %v) {
  %r = call <16 x i8> @llvm.x86.sse2.padds.b(<16 x i8> %v, <16 x i8> %v)
  ret <16 x i8> %r
}

; --- 14 ---
; LLVM 14 assembly
declare <16 x i8> @llvm.x86.sse2.pavg.b(<16 x i8>, <16 x i8>)

declare <16 x i8> @llvm.x86.sse2.padds.b(<16 x i8>, <16 x i8>)

define <16 x i8> @f(<16 x i8> %v) {
  %r = call <16 x i8> @llvm.x86.sse2.padds.b(<16 x i8> %v, <16 x i8> %v)
  ret <16 x i8> %r
}
