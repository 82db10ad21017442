; from: 14
; to 22: rewritten equivalent-intrinsics
; to 12: rewritten equivalent-intrinsics
; to 18: no equivalent-intrinsics
target triple = "wasm32-unknown-unknown"
declare <16 x i8> @llvm.wasm.sub.sat.signed.v16i8(<16 x i8>, <16 x i8>)
define <16 x i8> @f(<16 x i8> %a, <16 x i8> %b) {
  %r = call <16 x i8> @llvm.wasm.sub.sat.signed.v16i8(<16 x i8> %a, <16 x i8> %b)
  ret <16 x i8> %r
}

; --- 22 ---
; LLVM 22 assembly
target triple = "wasm32-unknown-unknown"

define <16 x i8> @f(<16 x i8> %a, <16 x i8> %b) {
  %r = call <16 x i8> @llvm.ssub.sat.v16i8(<16 x i8> %a, <16 x i8> %b)
  ret <16 x i8> %r
}

declare <16 x i8> @llvm.ssub.sat.v16i8(<16 x i8>, <16 x i8>)

; --- 12 ---
; LLVM 12 assembly
target triple = "wasm32-unknown-unknown"

define <16 x i8> @f(<16 x i8> %a, <16 x i8> %b) {
  %r = call <16 x i8> @llvm.wasm.sub.saturate.signed.v16i8(<16 x i8> %a, <16 x i8> %b)
  ret <16 x i8> %r
}

declare <16 x i8> @llvm.wasm.sub.saturate.signed.v16i8(<16 x i8>, <16 x i8>)
