; from: 22
; to 7: refused branch-protection
; to 7 --allow branch-protection: dropped branch-protection
; to 8: no branch-protection
target triple = "aarch64-unknown-linux-gnu"
define void @f() "sign-return-address"="all" {
  ret void
}

; --- 7 ---
; refused: the attribute "sign-return-address" in @f needs LLVM 8 [branch-protection]

; --- 7 --allow branch-protection ---
; LLVM 7 assembly
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
  ret void
}
