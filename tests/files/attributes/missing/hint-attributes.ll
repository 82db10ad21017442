; from: 22
; to 10: dropped hint-attributes
; to 11: no hint-attributes
declare void @f(i32 noundef)

; --- 10 ---
; LLVM 10 assembly
declare void @f(i32)
