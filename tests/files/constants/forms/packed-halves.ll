; from: 22
; to 3.7: rewritten packed-halves
; to 3.8: no packed-halves
@g = global [2 x half] [half 1.0, half 2.0]

; --- 3.7 ---
; LLVM 3.7 assembly
@g = global [2 x half] [half 0xH3C00, half 0xH4000]
