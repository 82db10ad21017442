; from: 22
; to 12: refused stack-protection
; to 12 --allow stack-protection: dropped stack-protection
; to 13: no stack-protection
target triple = "x86_64-unknown-linux-gnu"
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"stack-protector-guard", !"global"}

; --- 12 ---
; refused: the module flag "stack-protector-guard" needs LLVM 13 [stack-protection]

; --- 12 --allow stack-protection ---
; LLVM 12 assembly
target triple = "x86_64-unknown-linux-gnu"

!llvm.module.flags = !{}
