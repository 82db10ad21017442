; from: 22
; to 12: refused parameter-stack-alignment
; to 13: no parameter-stack-alignment
declare void @f([2 x double] alignstack(16))

; --- 12 ---
; refused: `alignstack` on a parameter in @f needs LLVM 13 [parameter-stack-alignment]
