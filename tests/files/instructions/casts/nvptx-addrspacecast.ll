; from: 22
; to 3.3: rewritten nvptx-addrspacecast
; to 3.4: no nvptx-addrspacecast
target triple = "nvptx64-nvidia-cuda"
define ptr @f(ptr addrspace(3) %p) {
  %r = addrspacecast ptr addrspace(3) %p to ptr
  ret ptr %r
}
