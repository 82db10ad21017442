; from: 22
; to 18: refused nvptx-grid-constants
; to 18 --allow nvptx-grid-constants: dropped nvptx-grid-constants
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @k(ptr byval(i32) "nvvm.grid_constant" %p) {
  ret void
}
