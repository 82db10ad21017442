; from: 22
; to 21: refused unstable-pointers
; to 22: no unstable-pointers
target datalayout = "e-pu1:64:64"

; --- 21 ---
; refused: pointers with unstable bits or external state needs LLVM 22 [unstable-pointers]
