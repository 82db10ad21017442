; from: 22
; to 7: refused function-address-space
; to 8: no function-address-space
declare void @f() addrspace(1)

; --- 7 ---
; refused: a function outside address space 0 in @f needs LLVM 8 [function-address-space]
