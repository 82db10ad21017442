; 14 has: to label %done [label %0, label %1]
; 14 has: (i8* blockaddress(@f, %0), i8* blockaddress(@f, %1))
; 14 has: phi i32 [ 7, %0 ], [ 7, %1 ], [ 7, %entry ]
; 14 has: callbr i32
; 18 has: to label %done [label %done, label %done]
define i32 @f() {
entry:
  callbr void asm "", "!i,!i"() to label %done [label %done, label %done]
done:
  %result = phi i32 [ 7, %entry ], [ 7, %entry ], [ 7, %entry ]
  %value = callbr i32 asm "", "=r,!i"() to label %through [label %jumped]
through:
  ret i32 %value
jumped:
  ret i32 %result
}
