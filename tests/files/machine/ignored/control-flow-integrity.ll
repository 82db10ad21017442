; from: 22
; to 15: refused control-flow-integrity
; to 15 --allow control-flow-integrity: dropped control-flow-integrity
; to 16: no control-flow-integrity
target triple = "x86_64-unknown-linux-gnu"
define void @f() !kcfi_type !0 {
  ret void
}
!0 = !{i32 1234}

; --- 15 ---
; refused: `!kcfi_type` in @f [control-flow-integrity]

; --- 15 --allow control-flow-integrity ---
; LLVM 15 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
  ret void
}
