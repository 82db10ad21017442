; from: 14
; to 15: encoded plain-uwtable
; to 13: no plain-uwtable
declare void @f() uwtable

; --- 15 ---
; LLVM 15 assembly
declare void @f() #0

attributes #0 = { uwtable }
