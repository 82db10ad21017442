; 22 refuses: a null pointer that is not zero
; 22 refuses: vectors that are aligned as their elements
target datalayout = "e-ve-po3:32:32"
@pointer = global ptr addrspace(3) null
@vector = global <3 x float> zeroinitializer
