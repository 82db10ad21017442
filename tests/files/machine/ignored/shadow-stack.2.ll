; from: 22
; to 16: refused shadow-stack
; to 17: no shadow-stack
target triple = "riscv64-unknown-linux-gnu"
define void @f() shadowcallstack {
  ret void
}

; --- 16 ---
; refused: the `shadowcallstack` attribute in @f needs LLVM 17 [shadow-stack]
