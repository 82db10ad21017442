; from: 14
; to 9: refused scalable-intrinsics
; to 10: no scalable-intrinsics
declare <vscale x 2 x i32> @llvm.ctpop.nxv2i32(<vscale x 2 x i32>)

; --- 9 ---
; refused: an intrinsic on scalable vectors in @llvm.ctpop.nxv2i32 needs LLVM 10 [scalable-intrinsics]
