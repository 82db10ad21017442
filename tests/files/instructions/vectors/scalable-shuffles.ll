; input: corpus/rare/scalable-shuffle-14.bc
; to 9: refused scalable-shuffles
; to 10: no scalable-shuffles
