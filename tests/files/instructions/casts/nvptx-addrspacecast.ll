; from: 22
; to 3.4: rewritten nvptx-addrspacecast
; to 3.5: no nvptx-addrspacecast
target triple = "nvptx64-nvidia-cuda"
define ptr @f(ptr addrspace(3) %p) {
  %r = addrspacecast ptr addrspace(3) %p to ptr
  ret ptr %r
}

; --- 3.4 ---
; LLVM 3.4 assembly
target triple = "nvptx64-nvidia-cuda"

define i8* @f(i8 addrspace(3)* %p) {
  %r = call i8* @llvm.nvvm.ptr.shared.to.gen.p0i8.p3i8(i8 addrspace(3)* %p)
  ret i8* %r
}

declare i8* @llvm.nvvm.ptr.shared.to.gen.p0i8.p3i8(i8 addrspace(3)*)
