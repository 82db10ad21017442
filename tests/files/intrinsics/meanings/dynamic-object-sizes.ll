; from: 22
; to 7: refused dynamic-object-sizes
; to 7 --allow dynamic-object-sizes: dropped dynamic-object-sizes
; to 9: no dynamic-object-sizes
define i64 @f(ptr %a) {
  %r = call i64 @llvm.objectsize.i64.p0(ptr %a, i1 false, i1 true, i1 true)
  ret i64 %r
}
