; from: 22
; to 3.9: refused non-integral-pointers
; to 4: no non-integral-pointers
target datalayout = "e-ni:1"
declare void @f(ptr addrspace(1))

; --- 3.9 ---
; refused: non-integral pointers needs LLVM 4 [non-integral-pointers]
