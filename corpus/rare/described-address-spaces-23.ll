; 22 has: target datalayout = "e-p1(global):64:64-p3:32:32"
; 18 has: target datalayout = "e-p1:64:64-p3:32:32"
target datalayout = "e-ve-pz1(global):64:64-po3:32:32"
@pointer = global ptr addrspace(1) null
