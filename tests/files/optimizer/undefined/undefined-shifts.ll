; from: 4
; to 5: rewritten undefined-shifts
; to 4: no undefined-shifts
define i1 @f(i1 %guard, i32 %n) {
  %unguarded = lshr i32 1, %n
  %bit = shl i32 1, %n
  %zero = icmp eq i32 %bit, 0
  %both = and i1 %guard, %zero
  ret i1 %both
}

; --- 5 ---
; LLVM 5 assembly
define i1 @f(i1 %guard, i32 %n) {
  %unguarded = lshr i32 1, %n
  %1 = and i32 %n, 31
  %bit = shl i32 1, %1
  %zero = icmp eq i32 %bit, 0
  %both = and i1 %guard, %zero
  ret i1 %both
}
