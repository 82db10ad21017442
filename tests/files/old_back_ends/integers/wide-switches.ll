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

; --- 3.2 ---
; LLVM 3.2 assembly
define i32 @f(i128 %a) {
  %1 = icmp eq i128 %a, 18446744073709551616
  %2 = select i1 %1, i32 1, i32 0
  %3 = icmp eq i128 %a, 1
  %4 = select i1 %3, i32 2, i32 %2
  switch i32 %4, label %other [
    i32 1, label %big
    i32 2, label %other
  ]

big:
  ret i32 1

other:
  ret i32 0
}
