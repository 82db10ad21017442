; from: 13
; to 14: rewritten undefined-bit-counts
; to 13: no undefined-bit-counts
declare i32 @llvm.ctlz.i32(i32, i1)
define i1 @f(i1 %guard, i32 %x) {
  %n = call i32 @llvm.ctlz.i32(i32 %x, i1 true)
  %zero = icmp eq i32 %n, 0
  %both = and i1 %guard, %zero
  ret i1 %both
}

; --- 14 ---
; LLVM 14 assembly
declare i32 @llvm.ctlz.i32(i32, i1)

define i1 @f(i1 %guard, i32 %x) {
  %1 = call i32 @llvm.ctlz.i32(i32 %x, i1 true)
  %n = freeze i32 %1
  %zero = icmp eq i32 %n, 0
  %both = and i1 %guard, %zero
  ret i1 %both
}
