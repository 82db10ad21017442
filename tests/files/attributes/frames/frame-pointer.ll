; from: 22
; to 7: rewritten frame-pointer
; to 8: no frame-pointer
declare void @f() "frame-pointer"="non-leaf"

; --- 7 ---
; LLVM 7 assembly
declare void @f() #0

attributes #0 = { "no-frame-pointer-elim"="false" "no-frame-pointer-elim-non-leaf" }
