; from: 22
; to 4: rewritten sync-scopes
; to 5: no sync-scopes
define void @f() {
  fence syncscope("agent") acquire
  ret void
}

; --- 4 ---
; LLVM 4 assembly
define void @f() {
  fence acquire
  ret void
}
