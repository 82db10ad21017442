; from: 22
; to nvvm-12.9: rewritten nvvm-scalar-variables
target triple = "nvptx64-nvidia-cuda"
@h = addrspace(1) global half 1.0
@odd = addrspace(1) global i24 0
