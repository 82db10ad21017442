; from: 3.3
; to 3.4: rewritten address-space-bitcast
; to 3.2: no address-space-bitcast
@g = addrspace(1) global i8 0
@p = global i8* bitcast (i8 addrspace(1)* @g to i8*)
define i8* @f(i8 addrspace(1)* %p) {
  %r = bitcast i8 addrspace(1)* %p to i8*
  ret i8* %r
}

; --- 3.4 ---
; LLVM 3.4 assembly
@g = addrspace(1) global i8 0
@p = global i8* inttoptr (i64 ptrtoint (i8 addrspace(1)* @g to i64) to i8*)

define i8* @f(i8 addrspace(1)* %p) {
  %1 = ptrtoint i8 addrspace(1)* %p to i64
  %r = inttoptr i64 %1 to i8*
  ret i8* %r
}
