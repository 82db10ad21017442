; from: 22
; to 20: rewritten captures-none
; to 21: no captures-none
declare void @f(ptr captures(none))

; --- 20 ---
; LLVM 20 assembly
declare void @f(ptr nocapture)
