; from: 22
; to 15: rewritten empty-phis
; to 16: no empty-phis
define i32 @f() {
  ret i32 0
dead:
  %p = phi i32
  ret i32 %p
}

; --- 15 ---
; LLVM 15 assembly
define i32 @f() {
  ret i32 0

dead:
  ret i32 undef
}
