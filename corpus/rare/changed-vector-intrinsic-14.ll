; LLVM 15 added a parameter, and no reader upgrades the older form.
; 22 refuses: `llvm.riscv.vadd`
; 22 --allow unavailable-intrinsics has: @llvm.riscv.unavailable.vadd.nxv1i8.nxv1i8.i64(
declare <vscale x 1 x i8> @llvm.riscv.vadd.nxv1i8.nxv1i8.i64(<vscale x 1 x i8>, <vscale x 1 x i8>, i64)

define <vscale x 1 x i8> @twice(<vscale x 1 x i8> %lanes, i64 %length) {
  %sum = call <vscale x 1 x i8> @llvm.riscv.vadd.nxv1i8.nxv1i8.i64(<vscale x 1 x i8> %lanes, <vscale x 1 x i8> %lanes, i64 %length)
  ret <vscale x 1 x i8> %sum
}
