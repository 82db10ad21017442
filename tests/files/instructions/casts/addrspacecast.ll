; from: 22
; to 3.3: rewritten addrspacecast
; to 3.4: no addrspacecast
define ptr @f(ptr addrspace(1) %p) {
  %r = addrspacecast ptr addrspace(1) %p to ptr
  ret ptr %r
}

; --- 3.3 ---
; LLVM 3.3 assembly
define i8* @f(i8 addrspace(1)* %p) {
  %r = bitcast i8 addrspace(1)* %p to i8*
  ret i8* %r
}
