; from: 22
; to 8: refused scalable-vectors
; to 9: no scalable-vectors
declare void @f(<vscale x 4 x i32>)

; --- 8 ---
; refused: a scalable vector in @f needs LLVM 9 [scalable-vectors]
