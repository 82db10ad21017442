; from: 22
; to 7: kept unknown-intrinsics
declare i32 @llvm.fpga.fifo.pop.i32.p0(ptr)
define i32 @f() {
  %queue = alloca i32
  %r = call i32 @llvm.fpga.fifo.pop.i32.p0(ptr %queue)
  ret i32 %r
}
