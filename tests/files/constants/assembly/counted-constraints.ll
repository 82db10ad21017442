; input: corpus/rare/counted-constraint-22.bc
; to 9: refused counted-constraints
; to 14: no counted-constraints
