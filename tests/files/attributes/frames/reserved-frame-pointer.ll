; from: 22
; to 18: rewritten reserved-frame-pointer
; to 19: no reserved-frame-pointer
declare void @f() "frame-pointer"="reserved"

; --- 18 ---
; LLVM 18 assembly
declare void @f() #0

attributes #0 = { "frame-pointer"="all" }
