; from: 23
; to 22: refused element-aligned-vectors
; to 23: no element-aligned-vectors
target datalayout = "e-ve"
@g = global <4 x float> zeroinitializer

; --- 22 ---
; refused: vectors that are aligned as their elements needs LLVM 23 [element-aligned-vectors]
