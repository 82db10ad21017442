; from: 14
; to 3.4: refused address-space-aliases
; to 3.5: no address-space-aliases
@g = addrspace(1) global i32 0
@a = alias i32, addrspacecast (i32 addrspace(1)* @g to i32*)

; --- 3.4 ---
; refused: an alias of an `addrspacecast` in @a needs LLVM 3.5 [address-space-aliases]
