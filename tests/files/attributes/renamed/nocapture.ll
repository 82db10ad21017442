; from: 14
; to 21: rewritten nocapture
; to 20: no nocapture
declare void @f(i8* nocapture)

; --- 21 ---
; LLVM 21 assembly
declare void @f(ptr captures(none))
