; from: 22
; to 13: refused object-alignment
; to 14: no object-alignment
@g = global i8 0, align 4294967296
