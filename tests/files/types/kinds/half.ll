; from: 22
; to 3.0: refused half
; to 3.1: no half
declare half @f()

; --- 3.0 ---
; refused: `half` in @f needs LLVM 3.1 [half]
