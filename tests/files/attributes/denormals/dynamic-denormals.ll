; from: 22
; to 16: dropped dynamic-denormals
; to 17: no dynamic-denormals
declare void @f() "denormal-fp-math"="dynamic,dynamic"

; --- 16 ---
; LLVM 16 assembly
declare void @f() #0

attributes #0 = { "denormal-fp-math"="ieee,ieee" }
