; from: 14
; to 17: rewritten undefined-lanes
; to 16: no undefined-lanes
define <2 x i32> @f(<2 x i32> %a, <2 x i32> %b) {
  %unread = shufflevector <2 x i32> %a, <2 x i32> undef, <2 x i32> <i32 1, i32 undef>
  %read = shufflevector <2 x i32> %unread, <2 x i32> %b, <2 x i32> <i32 undef, i32 0>
  ret <2 x i32> %read
}

; --- 17 ---
; LLVM 17 assembly
define <2 x i32> @f(<2 x i32> %a, <2 x i32> %b) {
  %unread = shufflevector <2 x i32> %a, <2 x i32> undef, <2 x i32> <i32 1, i32 undef>
  %1 = shufflevector <2 x i32> %unread, <2 x i32> %b, <2 x i32> <i32 undef, i32 0>
  %read = shufflevector <2 x i32> %1, <2 x i32> undef, <2 x i32> <i32 2, i32 1>
  ret <2 x i32> %read
}
