; from: 22
; to 3.7: dropped parameter-string-attributes
; to 3.8: no parameter-string-attributes
declare void @f(i32 "mine")

; --- 3.7 ---
; LLVM 3.7 assembly
declare void @f(i32)
