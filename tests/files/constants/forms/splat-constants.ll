; input: corpus/23/floats.bc
; to 18: rewritten splat-constants
; to 19: no splat-constants

; --- 18 ---
; rewritten: a vector constant written as one number (2 times, first in @clip), which came with LLVM 19 [splat-constants]
