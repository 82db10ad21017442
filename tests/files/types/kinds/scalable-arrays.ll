; from: 22
; to 17: refused scalable-arrays
; to 18: no scalable-arrays
declare [2 x <vscale x 4 x i32>] @f()

; --- 17 ---
; refused: an array of scalable vectors in @f needs LLVM 18 [scalable-arrays]
