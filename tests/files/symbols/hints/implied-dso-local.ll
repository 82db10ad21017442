; from: 5
; to 14: rewritten implied-dso-local
; to 5: no implied-dso-local
target triple = "x86_64-unknown-linux-gnu"
@key = global i32 0
@other = global i32 0
define void @f() {
  call void asm sideeffect ".quad ${0:c}", "i"(i32* @key)
  ret void
}

; --- 14 ---
; LLVM 14 assembly
target triple = "x86_64-unknown-linux-gnu"

@key = dso_local global i32 0
@other = global i32 0

define void @f() {
  call void asm sideeffect ".quad ${0:c}", "i"(i32* @key)
  ret void
}
