; 14 refuses: the result of a `callbr` after a jump
; 16 refuses: the result of a `callbr` after a jump
; 18 has: callbr i32
define i32 @f() {
entry:
  %value = callbr i32 asm "", "=r,!i"() to label %done [label %jumped]
jumped:
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %value, %jumped ]
  ret i32 %result
}
