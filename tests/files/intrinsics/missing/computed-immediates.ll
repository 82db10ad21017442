; input: corpus/rare/computed-immediate-7.bc
; to 14: refused computed-immediates
; to 8: no computed-immediates

; --- 14 ---
; refused: a call to `llvm.x86.sse.pshuf.w` with a computed value for an immediate in @shuffle [computed-immediates]
