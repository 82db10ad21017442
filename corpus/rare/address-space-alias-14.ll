; 3.3 has: bitcast (i32* @near to i32 addrspace(2)*)
; 3.4 refuses: an alias of an `addrspacecast`
; 3.8 has: addrspacecast (i32* @near to i32 addrspace(2)*)
@near = global i32 0
@far = alias i32, i32 addrspace(2)* addrspacecast (i32* @near to i32 addrspace(2)*)
