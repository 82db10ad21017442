; from: 22
; to 3.7: refused notail
; to 3.7 --allow notail: dropped notail
; to 3.8: no notail
define void @f() {
  notail call void @f()
  ret void
}

; --- 3.7 ---
; refused: `notail` in @f needs LLVM 3.8 [notail]

; --- 3.7 --allow notail ---
; LLVM 3.7 assembly
define void @f() {
  call void asm sideeffect "", ""()
  call void @f()
  ret void
}
