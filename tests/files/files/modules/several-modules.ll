; input: corpus/containers/split.bc
; to 3.9: refused several-modules
; to 14: no several-modules

; --- 3.9 ---
; refused: a file of several modules (2 times) needs LLVM 4 [several-modules]
