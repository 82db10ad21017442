; from: 13
; to 14: rewritten undefined-bit-counts
; to 13: no undefined-bit-counts
declare i32 @llvm.ctlz.i32(i32, i1)
define i32 @f(i32 %x) {
  %n = call i32 @llvm.ctlz.i32(i32 %x, i1 true)
  ret i32 %n
}

; --- 14 ---
; LLVM 14 assembly
declare i32 @llvm.ctlz.i32(i32, i1)

define i32 @f(i32 %x) {
  %1 = call i32 @llvm.ctlz.i32(i32 %x, i1 true)
  %n = freeze i32 %1
  ret i32 %n
}
