; from: 22
; to 10: dropped musttail-alignments
; to 11: no musttail-alignments
define void @f(ptr align 4 %p) {
  musttail call void @f(ptr %p)
  ret void
}
