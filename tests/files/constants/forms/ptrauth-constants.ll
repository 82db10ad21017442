; from: 22
; to 18: refused ptrauth-constants
; to 19: no ptrauth-constants
@g = global ptr ptrauth (ptr @g, i32 0)

; --- 18 ---
; refused: a `ptrauth` constant in @g needs LLVM 19 [ptrauth-constants]
