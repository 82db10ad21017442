; from: 22
; to 6: refused shadow-stack
; to 6 --allow shadow-stack: dropped shadow-stack
; to 7: no shadow-stack
target triple = "aarch64-unknown-linux-gnu"
define void @f() shadowcallstack {
  ret void
}

; --- 6 ---
; refused: the `shadowcallstack` attribute in @f needs LLVM 7 [shadow-stack]

; --- 6 --allow shadow-stack ---
; LLVM 6 assembly
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
  ret void
}
