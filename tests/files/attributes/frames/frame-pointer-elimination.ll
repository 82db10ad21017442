; from: 7
; to 10: rewritten frame-pointer-elimination
; to 9: no frame-pointer-elimination
declare void @f() "no-frame-pointer-elim"="true"

; --- 10 ---
; LLVM 10 assembly
declare void @f() #0

attributes #0 = { "frame-pointer"="all" }
