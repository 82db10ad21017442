; from: 22
; to 8: refused scalable-vectors
; to 9: no scalable-vectors
declare void @f(<vscale x 4 x i32>)
