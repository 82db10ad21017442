; from: 22
; to 2.9: rewritten packed-lane-index
; to 3.1: no packed-lane-index
define i1 @f(<4 x i1> %a, i32 %i) {
  %r = extractelement <4 x i1> %a, i32 %i
  ret i1 %r
}

; --- 2.9 ---
; LLVM 2.9 assembly
define i1 @f(<4 x i1> %a, i32 %i) {
  %1 = zext <4 x i1> %a to <4 x i8>
  %2 = extractelement <4 x i8> %1, i32 %i
  %r = icmp ne i8 %2, 0
  ret i1 %r
}
