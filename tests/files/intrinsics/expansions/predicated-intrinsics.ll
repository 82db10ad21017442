; from: 14
; to 7: rewritten predicated-intrinsics
; to 14: no predicated-intrinsics
declare <2 x i32> @llvm.vp.add.v2i32(<2 x i32>, <2 x i32>, <2 x i1>, i32)
define <2 x i32> @f(<2 x i32> %v, <2 x i1> %m, i32 %n) {
  %r = call <2 x i32> @llvm.vp.add.v2i32(<2 x i32> %v, <2 x i32> %v, <2 x i1> %m, i32 %n)
  ret <2 x i32> %r
}

; --- 7 ---
; LLVM 7 assembly
define <2 x i32> @f(<2 x i32> %v, <2 x i1> %m, i32 %n) {
  %r = add <2 x i32> %v, %v
  ret <2 x i32> %r
}
