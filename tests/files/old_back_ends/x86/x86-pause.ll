; from: 22
; to 3.4: rewritten x86-pause
; to 3.5: no x86-pause
target triple = "x86_64-unknown-linux-gnu"
define void @f() {
  call void @llvm.x86.sse2.pause()
  ret void
}

; --- 3.4 ---
; LLVM 3.4 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
  call void asm sideeffect "pause", ""()
  ret void
}
