; from: 7
; to 11: rewritten null-pointer-string
; to 10: no null-pointer-string
declare void @f() "null-pointer-is-valid"="true"

; --- 11 ---
; LLVM 11 assembly
declare void @f() #0

attributes #0 = { null_pointer_is_valid }
