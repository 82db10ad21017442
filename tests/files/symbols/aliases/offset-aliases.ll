; from: 22
; to 3.4: refused offset-aliases
; to 3.5: no offset-aliases
@g = global [2 x i32] zeroinitializer
@a = alias i32, getelementptr ([2 x i32], ptr @g, i32 0, i32 1)

; --- 3.4 ---
; refused: an alias of an address inside a global in @a needs LLVM 3.5 [offset-aliases]
