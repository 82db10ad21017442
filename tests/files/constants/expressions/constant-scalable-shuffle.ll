; from: 22
; to 10: rewritten constant-scalable-shuffle
; to 11: no constant-scalable-shuffle
define <vscale x 2 x i32> @f() {
  ret <vscale x 2 x i32> splat (i32 7)
}

; --- 10 ---
; LLVM 10 assembly
define <vscale x 2 x i32> @f() {
  %constexpr = insertelement <vscale x 2 x i32> undef, i32 7, i64 0
  %constexpr1 = shufflevector <vscale x 2 x i32> %constexpr, <vscale x 2 x i32> undef, <vscale x 2 x i32> zeroinitializer
  ret <vscale x 2 x i32> %constexpr1
}
