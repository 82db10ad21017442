; Each of these would leave libNVVM's PTX silently wrong, or not loadable.
target triple = "nvptx64-nvidia-cuda"

@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @setup, ptr null }]

define void @setup() {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  ret void
}

define ptx_kernel void @with.dots(ptr %wide) {
  store atomic i128 0, ptr %wide seq_cst, align 16
  ret void
}
