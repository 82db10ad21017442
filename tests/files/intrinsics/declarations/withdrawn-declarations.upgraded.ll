; from: 7
; to 14: encoded withdrawn-declarations
declare <16 x i8> @llvm.x86.sse2.padds.b(<16 x i8>, <16 x i8>)
define <16 x i8> @left_to_reader(<16 x i8> %a, <16 x i8> %b) {
  %r = call <16 x i8> @llvm.x86.sse2.padds.b(<16 x i8> %a, <16 x i8> %b)
  ret <16 x i8> %r
}
declare i64 @llvm.objectsize.i64.p0i8(i8*, i1, i1)
define i64 @ours(i8* %a) {
  %r = call i64 @llvm.objectsize.i64.p0i8(i8* %a, i1 false, i1 true)
  ret i64 %r
}

; --- 14 ---
; LLVM 14 assembly
declare <16 x i8> @llvm.x86.sse2.padds.b(<16 x i8>, <16 x i8>)

define <16 x i8> @left_to_reader(<16 x i8> %a, <16 x i8> %b) {
  %r = call <16 x i8> @llvm.x86.sse2.padds.b(<16 x i8> %a, <16 x i8> %b)
  ret <16 x i8> %r
}

define i64 @ours(i8* %a) {
  %r = call i64 @llvm.objectsize.i64.p0i8(i8* %a, i1 false, i1 true, i1 false)
  ret i64 %r
}

declare i64 @llvm.objectsize.i64.p0i8(i8*, i1, i1, i1)
