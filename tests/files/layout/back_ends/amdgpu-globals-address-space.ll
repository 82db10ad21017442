; from: 9
; to 22: rewritten amdgpu-globals-address-space
; to 18: no amdgpu-globals-address-space
target datalayout = "e-p:64:64-A5-ni:7"
target triple = "amdgcn-amd-amdhsa"

; --- 22 ---
; LLVM 22 assembly
target datalayout = "e-p:64:64-A5-G1-ni:7"
target triple = "amdgcn-amd-amdhsa"
