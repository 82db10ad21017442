; from: 22
; to 3.2: rewritten wide-switches
; to 3.4: no wide-switches
define i32 @f(i128 %a) {
  switch i128 %a, label %other [ i128 18446744073709551616, label %big  i128 1, label %other ]
big:
  ret i32 1
other:
  ret i32 0
}
