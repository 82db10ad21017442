; from: 23
; to 22: refused nonzero-null
; to 23: no nonzero-null
target datalayout = "e-po3:32:32"
declare void @f(ptr addrspace(3))

; --- 22 ---
; refused: a null pointer that is not zero needs LLVM 23 [nonzero-null]
