; from: 22
; to 12: rewritten stack-alignment-flag
; to 13: no stack-alignment-flag
target triple = "x86_64-unknown-linux-gnu"
define void @f()  {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"override-stack-alignment", i32 8}

; --- 12 ---
; LLVM 12 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { alignstack=16 }

!llvm.module.flags = !{}
