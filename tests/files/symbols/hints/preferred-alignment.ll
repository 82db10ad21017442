; from: 23
; to 22: dropped preferred-alignment
; to 23: no preferred-alignment
define void @f() prefalign(16) {
  ret void
}

; --- 22 ---
; LLVM 22 assembly
define void @f() {
  ret void
}
