; from: 22
; to 3.2: rewritten exported-device-variables
; to 3.3: no exported-device-variables
target triple = "nvptx64-nvidia-cuda"
@table = addrspace(4) externally_initialized constant i32 0

; --- 3.2 ---
; LLVM 3.2 assembly
target triple = "nvptx64-nvidia-cuda"

@table = addrspace(4) global i32 0
