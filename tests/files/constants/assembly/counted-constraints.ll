; input: corpus/rare/counted-constraint-22.bc
; to 9: refused counted-constraints
; to 14: no counted-constraints

; --- 9 ---
; refused: an inline assembly constraint of more than two letters in @f needs LLVM 10 [counted-constraints]
