; input: corpus/containers/index.bc
; to 7: refused thinlto-index
; to 22: no thinlto-index

; --- 7 ---
; refused: a ThinLTO index of version 12 needs LLVM 20 [thinlto-index]
