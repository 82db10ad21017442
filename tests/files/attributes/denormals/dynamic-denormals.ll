; from: 22
; to 16: dropped dynamic-denormals
; to 17: no dynamic-denormals
declare void @f() "denormal-fp-math"="dynamic,dynamic"
