; from: 22
; to 14: refused register-zeroing
; to 14 --allow register-zeroing: dropped register-zeroing
; to 15: no register-zeroing
target triple = "x86_64-unknown-linux-gnu"
define void @f() "zero-call-used-regs"="used-gpr" {
  ret void
}

; --- 14 ---
; refused: the attribute "zero-call-used-regs" in @f needs LLVM 15 [register-zeroing]

; --- 14 --allow register-zeroing ---
; LLVM 14 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
  ret void
}
