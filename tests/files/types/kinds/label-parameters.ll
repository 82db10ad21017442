; from: 14
; to 21: refused label-parameters
; to 20: no label-parameters
declare void @f(label)
