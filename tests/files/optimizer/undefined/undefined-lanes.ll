; from: 14
; to 17: rewritten undefined-lanes
; to 16: no undefined-lanes
define <2 x i32> @f(<2 x i32> %a, <2 x i32> %b) {
  %one = shufflevector <2 x i32> %a, <2 x i32> undef, <2 x i32> <i32 1, i32 undef>
  %two = shufflevector <2 x i32> %one, <2 x i32> %b, <2 x i32> <i32 undef, i32 3>
  ret <2 x i32> %two
}

; --- 17 ---
; LLVM 17 assembly
define <2 x i32> @f(<2 x i32> %a, <2 x i32> %b) {
  %one = shufflevector <2 x i32> %a, <2 x i32> undef, <2 x i32> <i32 1, i32 2>
  %1 = shufflevector <2 x i32> %one, <2 x i32> %b, <2 x i32> <i32 undef, i32 3>
  %two = shufflevector <2 x i32> %1, <2 x i32> undef, <2 x i32> <i32 2, i32 1>
  ret <2 x i32> %two
}
