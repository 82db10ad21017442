; from: 22
; to 15: refused ifunc-address-spaces
; to 16: no ifunc-address-spaces
@f = ifunc void (), ptr addrspace(1) @resolve
define ptr addrspace(1) @resolve() addrspace(1) {
  ret ptr addrspace(1) null
}

; --- 15 ---
; refused: an ifunc outside address space 0 in @f needs LLVM 16 [ifunc-address-spaces]
