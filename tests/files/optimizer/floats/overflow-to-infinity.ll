; from: 22
; to 6: rewritten overflow-to-infinity
; to 7: no overflow-to-infinity
define float @f(i128 %x, i32 %y) {
  %h = sitofp i32 %y to half
  %r = uitofp i128 %x to float
  ret float %r
}

; --- 6 ---
; LLVM 6 assembly
define float @f(i128 %x, i32 %y) {
  %1 = sitofp i32 %y to half
  %2 = icmp sge i32 %y, 65520
  %3 = select i1 %2, half 0xH7C00, half %1
  %4 = sub i32 0, 65520
  %5 = icmp sle i32 %y, %4
  %h = select i1 %5, half 0xHFC00, half %3
  %6 = uitofp i128 %x to float
  %7 = icmp uge i128 %x, -10141204801825835211973625643008
  %r = select i1 %7, float 0x7FF0000000000000, float %6
  ret float %r
}
