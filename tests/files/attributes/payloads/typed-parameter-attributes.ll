; from: 22
; to 8: encoded typed-parameter-attributes
; to 13: no typed-parameter-attributes
declare void @f(ptr sret(i32), ptr byval(i64))

; --- 8 ---
; LLVM 8 assembly
declare void @f(i32* sret, i64* byval)
