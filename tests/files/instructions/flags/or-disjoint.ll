; from: 22
; to 17: dropped or-disjoint
; to 18: no or-disjoint
define i8 @f(i8 %x) {
  %r = or disjoint i8 %x, 1
  ret i8 %r
}

; --- 17 ---
; LLVM 17 assembly
define i8 @f(i8 %x) {
  %r = or i8 %x, 1
  ret i8 %r
}
