; from: 22
; to 3.0: rewritten vector-select
; to 3.1: no vector-select
define <2 x float> @f(<2 x i1> %c, <2 x float> %a, <2 x float> %b) {
  %r = select <2 x i1> %c, <2 x float> %a, <2 x float> %b
  ret <2 x float> %r
}

; --- 3.0 ---
; LLVM 3.0 assembly
define <2 x float> @f(<2 x i1> %c, <2 x float> %a, <2 x float> %b) {
  %1 = sext <2 x i1> %c to <2 x i32>
  %2 = xor <2 x i32> %1, <i32 -1, i32 -1>
  %3 = bitcast <2 x float> %a to <2 x i32>
  %4 = and <2 x i32> %3, %1
  %5 = bitcast <2 x float> %b to <2 x i32>
  %6 = and <2 x i32> %5, %2
  %7 = or <2 x i32> %4, %6
  %r = bitcast <2 x i32> %7 to <2 x float>
  ret <2 x float> %r
}
