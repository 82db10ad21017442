; from: 23
; to 22: rewritten denormal-fpenv
; to 23: no denormal-fpenv
declare void @f() denormal_fpenv(float: preservesign)

; --- 22 ---
; LLVM 22 assembly
declare void @f() #0

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
