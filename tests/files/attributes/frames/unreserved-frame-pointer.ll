; from: 22
; to 21: rewritten unreserved-frame-pointer
; to 22: no unreserved-frame-pointer
declare void @f() "frame-pointer"="non-leaf-no-reserve"

; --- 21 ---
; LLVM 21 assembly
declare void @f() #0

attributes #0 = { "frame-pointer"="non-leaf" }
