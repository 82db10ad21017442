; from: 22
; to 12: refused block-address-spaces
; to 13: no block-address-spaces
define ptr addrspace(1) @f() addrspace(1) {
  br label %next
next:
  ret ptr addrspace(1) blockaddress(@f, %next)
}

; --- 12 ---
; refused: a block address outside address space 0 in @f needs LLVM 13 [block-address-spaces]
