; from: 22
; to 7: rewritten odd-funnel-shifts
; to 8: no odd-funnel-shifts
define i24 @f(i24 %x, i24 %n) {
  %r = call i24 @llvm.fshl.i24(i24 %x, i24 %x, i24 %n)
  ret i24 %r
}

; --- 7 ---
; LLVM 7 assembly
define i24 @f(i24 %x, i24 %n) {
  %1 = urem i24 %n, 24
  %2 = sub i24 23, %1
  %3 = shl i24 %x, %1
  %4 = lshr i24 %x, 1
  %5 = lshr i24 %4, %2
  %r = or i24 %3, %5
  ret i24 %r
}
