; from: 22
; to 11: refused scalable-fields
; to 12: no scalable-fields
declare { <vscale x 4 x i32>, <vscale x 4 x i32> } @f()

; --- 11 ---
; refused: a scalable vector in a struct in @f needs LLVM 12 [scalable-fields]
