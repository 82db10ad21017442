; from: 22
; to 10: rewritten null-pointer-as-string
; to 11: no null-pointer-as-string
declare void @f() null_pointer_is_valid

; --- 10 ---
; LLVM 10 assembly
declare void @f() #0

attributes #0 = { "null-pointer-is-valid"="true" }
