; from: 22
; to 13: refused object-alignment
declare void @f() alignstack(2147483648)

; --- 13 ---
; refused: an alignment of 2^31 in @f needs LLVM 14 [object-alignment]
