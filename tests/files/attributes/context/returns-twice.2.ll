; from: 22
; to 2.9: dropped returns-twice
declare i32 @setjmp(ptr) returns_twice

; --- 2.9 ---
; LLVM 2.9 assembly
declare i32 @setjmp(i8*)
