; from: 22
; to nvvm-12.9: rewritten nvvm-cluster-pointers
target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr addrspace(3) %own) {
  %any = addrspacecast ptr addrspace(3) %own to ptr addrspace(7)
  %x = load i32, ptr addrspace(7) %any
  ret i32 %x
}
