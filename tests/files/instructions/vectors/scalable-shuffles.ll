; input: corpus/rare/scalable-shuffle-14.bc
; to 9: refused scalable-shuffles
; to 10: no scalable-shuffles

; --- 9 ---
; refused: a shuffle of scalable vectors in @spread needs LLVM 10 [scalable-shuffles]
