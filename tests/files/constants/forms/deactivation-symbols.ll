; from: 22
; to 21: refused deactivation-symbols
; to 22: no deactivation-symbols
@symbol = external global i8
@g = global ptr ptrauth (ptr @g, i32 0, i64 0, ptr null, ptr @symbol)
