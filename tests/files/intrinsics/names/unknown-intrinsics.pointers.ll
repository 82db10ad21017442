; from: 22
; to 7: kept unknown-intrinsics
declare i32 @llvm.fpga.fifo.pop.i32.p0(ptr)
define i32 @f() {
  %queue = alloca i32
  %r = call i32 @llvm.fpga.fifo.pop.i32.p0(ptr %queue)
  ret i32 %r
}

; --- 7 ---
; LLVM 7 assembly
declare i32 @llvm.fpga.fifo.pop.i32.p0i32(i32*)

define i32 @f() {
  %queue = alloca i32, align 4
  %r = call i32 @llvm.fpga.fifo.pop.i32.p0i32(i32* %queue)
  ret i32 %r
}
