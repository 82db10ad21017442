; from: 22
; to nvvm-12.9: refused nvvm-external-names
@a.b = global i32 0

; --- nvvm-12.9 ---
; refused: an external name that PTX cannot spell in @a.b [nvvm-external-names]
