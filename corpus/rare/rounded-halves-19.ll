; 14 lacks: @llvm.llrint.v2i64
; 14 has: call i64 @llrintf(float
; 18 has: @llvm.llrint.v2i64.v2f16
define <2 x i64> @f(<2 x half> %x) {
  %rounded = call <2 x i64> @llvm.llrint.v2i64.v2f16(<2 x half> %x)
  ret <2 x i64> %rounded
}
