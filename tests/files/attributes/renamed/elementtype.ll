; from: 22
; to 13: rewritten elementtype
; to 14: no elementtype
define void @f(ptr %p) {
  call void asm "", "*m"(ptr elementtype(i32) %p)
  ret void
}

; --- 13 ---
; LLVM 13 assembly
define void @f(i8* %p) {
  %1 = bitcast i8* %p to i32*
  call void asm "", "*m"(i32* %1)
  ret void
}
