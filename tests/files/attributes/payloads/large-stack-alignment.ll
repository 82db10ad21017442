; from: 22
; to 3.2: refused large-stack-alignment
; to 3.3: no large-stack-alignment
declare void @f() alignstack(128)

; --- 3.2 ---
; refused: a stack alignment above 64 in @f needs LLVM 3.3 [large-stack-alignment]
