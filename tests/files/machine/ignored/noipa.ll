; from: 23
; to 22: refused noipa
; to 22 --allow noipa: dropped noipa
; to 23: no noipa
target triple = "x86_64-unknown-linux-gnu"
define void @f() noipa {
  ret void
}

; --- 22 ---
; refused: the `noipa` attribute in @f needs LLVM 23 [noipa]

; --- 22 --allow noipa ---
; LLVM 22 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
  ret void
}
