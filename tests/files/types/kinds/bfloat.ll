; from: 22
; to 10: refused bfloat
; to 11: no bfloat
declare bfloat @f()
