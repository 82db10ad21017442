; from: 22
; to 7: refused function-address-space
; to 8: no function-address-space
declare void @f() addrspace(1)
