; from: 7
; to 12: dropped aligned-non-pointers
; to 11: no aligned-non-pointers
define void @f(i8 align 4 %x) {
  call void @f(i8 align 4 %x)
  ret void
}

; --- 12 ---
; LLVM 12 assembly
define void @f(i8 %x) {
  call void @f(i8 %x)
  ret void
}
