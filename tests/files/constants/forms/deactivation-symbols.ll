; from: 22
; to 21: refused deactivation-symbols
; to 22: no deactivation-symbols
@symbol = external global i8
@g = global ptr ptrauth (ptr @g, i32 0, i64 0, ptr null, ptr @symbol)

; --- 21 ---
; refused: a `ptrauth` constant with a deactivation symbol in @g needs LLVM 22 [deactivation-symbols]
