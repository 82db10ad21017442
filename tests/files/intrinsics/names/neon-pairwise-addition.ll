; from: 14
; to 7: rewritten neon-pairwise-addition
; to 9: no neon-pairwise-addition
declare <2 x float> @llvm.aarch64.neon.faddp.v2f32(<2 x float>, <2 x float>)

; --- 7 ---
; LLVM 7 assembly
declare <2 x float> @llvm.aarch64.neon.addp.v2f32(<2 x float>, <2 x float>)
