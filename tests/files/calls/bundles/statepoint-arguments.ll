; input: corpus/rare/statepoint-arguments-7.bc
; to 12: refused statepoint-arguments
; to 11: no statepoint-arguments

; --- 12 ---
; refused: a statepoint with its state among its arguments in @f needs LLVM 11 or older [statepoint-arguments]
