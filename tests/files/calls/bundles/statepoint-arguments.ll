; input: corpus/rare/statepoint-arguments-7.bc
; to 12: refused statepoint-arguments
; to 11: no statepoint-arguments
