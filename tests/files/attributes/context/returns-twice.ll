; from: 22
; to 2.9: refused returns-twice
; to 3.0: no returns-twice
declare i32 @mine() returns_twice
