; from: 22
; to 6: rewritten packed-lane-accesses
; to 7: no packed-lane-accesses
define void @f(ptr %p, <2 x i1> %v) {
  store <2 x i1> %v, ptr %p
  ret void
}

; --- 6 ---
; LLVM 6 assembly
define void @f(i2* %p, <2 x i1> %v) {
  %1 = extractelement <2 x i1> %v, i32 0
  %2 = zext i1 %1 to i2
  %3 = shl i2 %2, 0
  %4 = or i2 0, %3
  %5 = extractelement <2 x i1> %v, i32 1
  %6 = zext i1 %5 to i2
  %7 = shl i2 %6, 1
  %8 = or i2 %4, %7
  store i2 %8, i2* %p, align 1
  ret void
}
