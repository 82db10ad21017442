; from: 3.4
; to 3.5: refused alias-of-declaration
; to 3.3: no alias-of-declaration
@g = external global i32
@a = alias i32* @g

; --- 3.5 ---
; refused: an alias of a declaration in @a needs LLVM 3.4 or older [alias-of-declaration]
