; from: 22
; to 13: refused object-alignment
; to 14: no object-alignment
@g = global i8 0, align 4294967296

; --- 13 ---
; refused: an alignment of 2^32 in @g needs LLVM 14 [object-alignment]
