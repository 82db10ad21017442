; input: corpus/rare/block-of-earlier-function-22.bc
; to 3.1: rewritten backward-block-addresses
; to 3.2: no backward-block-addresses

; --- 3.1 ---
; rewritten: the address of a block of another function, in a body in @second, which came with LLVM 3.2 [backward-block-addresses]
