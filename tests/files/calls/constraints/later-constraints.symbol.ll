; from: 22
; to 14: refused later-constraints
target triple = "x86_64-unknown-linux-gnu"
define void @f() {
  call void asm "# $0", "^Ws"(ptr @f)
  ret void
}

; --- 14 ---
; refused: the constraint `Ws` in @f needs LLVM 18 [later-constraints]
