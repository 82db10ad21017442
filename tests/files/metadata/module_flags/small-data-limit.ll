; from: 22
; to 16: dropped small-data-limit
; to 17: no small-data-limit
target triple = "riscv64-unknown-linux-gnu"
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"SmallDataLimit", i32 0}

; --- 16 ---
; LLVM 16 assembly
target triple = "riscv64-unknown-linux-gnu"

!llvm.module.flags = !{}
