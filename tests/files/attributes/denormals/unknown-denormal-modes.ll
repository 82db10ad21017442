; from: 14
; to 20: refused unknown-denormal-modes
; to 19: no unknown-denormal-modes
declare void @f() "denormal-fp-math"="other"

; --- 20 ---
; refused: an unknown mode for denormals in @f needs LLVM 19 or older [unknown-denormal-modes]
