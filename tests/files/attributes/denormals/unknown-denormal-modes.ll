; from: 14
; to 20: refused unknown-denormal-modes
; to 19: no unknown-denormal-modes
declare void @f() "denormal-fp-math"="other"
