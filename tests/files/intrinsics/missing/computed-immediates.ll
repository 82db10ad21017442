; input: corpus/rare/computed-immediate-7.bc
; to 14: refused computed-immediates
; to 8: no computed-immediates
