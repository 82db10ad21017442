; from: 22
; to 8: rewritten nvptx-clocks
target triple = "nvptx64-nvidia-cuda"
define i64 @f() {
  %t = call i64 @llvm.nvvm.read.ptx.sreg.clock64()
  ret i64 %t
}
