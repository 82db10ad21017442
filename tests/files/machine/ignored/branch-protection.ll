; from: 22
; to 7: refused branch-protection
; to 7 --allow branch-protection: dropped branch-protection
; to 8: no branch-protection
target triple = "aarch64-unknown-linux-gnu"
define void @f() "sign-return-address"="all" {
  ret void
}
