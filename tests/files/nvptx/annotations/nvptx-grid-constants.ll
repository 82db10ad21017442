; from: 22
; to 18: refused nvptx-grid-constants
; to 18 --allow nvptx-grid-constants: dropped nvptx-grid-constants
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @k(ptr byval(i32) "nvvm.grid_constant" %p) {
  ret void
}

; --- 18 ---
; refused: a `grid_constant` parameter needs LLVM 19 [nvptx-grid-constants]

; --- 18 --allow nvptx-grid-constants ---
; LLVM 18 assembly
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr byval(i32) %p) {
  ret void
}

!nvvm.annotations = !{!0}

!0 = !{ptr @k}
