; 22 has: call i64 @llvm.get.dynamic.area.offset.i64()
; 22 lacks: @llvm.experimental.vp.splice
; 18 has: call i32 @llvm.get.dynamic.area.offset.i32()
target triple = "riscv64"
define i32 @f(<2 x i32> %a, <2 x i1> %mask) {
  %spliced = call <2 x i32> @llvm.experimental.vp.splice.v2i32(<2 x i32> %a, <2 x i32> %a, i32 5, <2 x i1> %mask, i32 2, i32 2)
  %offset = call i32 @llvm.get.dynamic.area.offset.i32()
  ret i32 %offset
}
declare <2 x i32> @llvm.experimental.vp.splice.v2i32(<2 x i32>, <2 x i32>, i32, <2 x i1>, i32, i32)
declare i32 @llvm.get.dynamic.area.offset.i32()
