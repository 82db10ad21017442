; from: 22
; to 13: dropped aligned-pointer-vectors
; to 14: no aligned-pointer-vectors
define void @f(<2 x ptr> align 4 %v) {
  call void @f(<2 x ptr> align 4 %v)
  ret void
}

; --- 13 ---
; LLVM 13 assembly
define void @f(<2 x i8*> %v) {
  call void @f(<2 x i8*> %v)
  ret void
}
