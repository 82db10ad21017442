; 7 refuses: a function outside address space 0
; 14 refuses: an ifunc outside address space 0
; 13 has: ifunc
; 18 has: ifunc
target datalayout = "e-P1"
@chosen = ifunc void (), ptr addrspace(1) @choose
define ptr addrspace(1) @choose() {
  ret ptr addrspace(1) null
}
