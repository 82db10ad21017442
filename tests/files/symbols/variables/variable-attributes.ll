; from: 22
; to 4: refused variable-attributes
; to 4 --allow variable-attributes: dropped variable-attributes
; to 5: no variable-attributes
@g = global i32 0 "bss-section"="own"
