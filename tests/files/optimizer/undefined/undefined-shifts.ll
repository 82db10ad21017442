; from: 4
; to 5: rewritten undefined-shifts
; to 4: no undefined-shifts
define i32 @f(i32 %n, i24 %m) {
  %a = shl i32 1, %n
  %b = lshr i24 -1, %m
  %c = shl i32 %a, 3
  ret i32 %c
}

; --- 5 ---
; LLVM 5 assembly
define i32 @f(i32 %n, i24 %m) {
  %1 = and i32 %n, 31
  %a = shl i32 1, %1
  %2 = icmp ult i24 %m, 23
  %3 = select i1 %2, i24 %m, i24 23
  %b = lshr i24 -1, %3
  %c = shl i32 %a, 3
  ret i32 %c
}
