; from: 22
; to 4: refused variable-attributes
; to 4 --allow variable-attributes: dropped variable-attributes
; to 5: no variable-attributes
@g = global i32 0 "bss-section"="own"

; --- 4 ---
; refused: attributes on a variable in @g needs LLVM 5 [variable-attributes]
; refused: the attribute "bss-section" in @g needs LLVM 5 [ignored-placement]

; --- 4 --allow variable-attributes ---
; LLVM 4 assembly
@g = global i32 0
