; from: 6
; to 10: rewritten undefined-conversions
; to 6: no undefined-conversions
define i1 @f(i1 %guard, float %x) {
  %n = fptosi float %x to i32
  %zero = icmp eq i32 %n, 0
  %both = and i1 %guard, %zero
  ret i1 %both
}

; --- 10 ---
; LLVM 10 assembly
define i1 @f(i1 %guard, float %x) {
  %1 = fptosi float %x to i32
  %n = freeze i32 %1
  %zero = icmp eq i32 %n, 0
  %both = and i1 %guard, %zero
  ret i1 %both
}
