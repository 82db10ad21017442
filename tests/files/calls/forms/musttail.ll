; from: 22
; to 3.4: refused musttail
; to 3.4 --allow musttail: dropped musttail
; to 3.5: no musttail
define void @f() {
  musttail call void @f()
  ret void
}

; --- 3.4 ---
; refused: `musttail` in @f needs LLVM 3.5 [musttail]

; --- 3.4 --allow musttail ---
; LLVM 3.4 assembly
define void @f() {
  call void asm sideeffect "", ""()
  call void @f()
  ret void
}
