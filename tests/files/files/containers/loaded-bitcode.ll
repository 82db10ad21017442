; input: corpus/containers/loaded
; to 14: refused loaded-bitcode

; --- 14 ---
; refused: bitcode that a linked program loads into memory (use `bcshift extract --to`) [loaded-bitcode]
