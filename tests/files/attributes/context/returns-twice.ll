; from: 22
; to 2.9: refused returns-twice
; to 3.0: no returns-twice
declare i32 @mine() returns_twice

; --- 2.9 ---
; refused: the `returns_twice` attribute in @mine needs LLVM 3.0 [returns-twice]
