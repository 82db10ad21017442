; from: 22
; to 2.9: dropped returns-twice
declare i32 @setjmp(ptr) returns_twice
