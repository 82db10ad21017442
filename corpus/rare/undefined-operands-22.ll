; 7 has: icmp ugt i32 %x, 0
; 7 has: <i8 0, i8 3>
; 7 lacks: undef
define <2 x i8> @f(i32 %x, <2 x i8> %y) {
  %rest = call i32 @llvm.usub.sat.i32(i32 %x, i32 undef)
  %greater = call <2 x i8> @llvm.umax.v2i8(<2 x i8> %y, <2 x i8> <i8 undef, i8 3>)
  ret <2 x i8> %greater
}
