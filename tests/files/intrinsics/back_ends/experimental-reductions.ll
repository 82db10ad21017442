; from: 22
; to 11: rewritten experimental-reductions
; to 12: no experimental-reductions
define i32 @f(<2 x i32> %v) {
  %r = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %v)
  ret i32 %r
}

; --- 11 ---
; LLVM 11 assembly
define i32 @f(<2 x i32> %v) {
  %1 = extractelement <2 x i32> %v, i32 0
  %2 = extractelement <2 x i32> %v, i32 1
  %r = add i32 %1, %2
  ret i32 %r
}
