; from: 22
; to 7: rewritten odd-funnel-shifts
; to 8: no odd-funnel-shifts
define i24 @f(i24 %x, i24 %n) {
  %r = call i24 @llvm.fshl.i24(i24 %x, i24 %x, i24 %n)
  ret i24 %r
}
