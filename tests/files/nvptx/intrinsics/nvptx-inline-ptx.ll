; from: 22
; to 12: rewritten nvptx-inline-ptx
target triple = "nvptx64-nvidia-cuda"
target datalayout = "e-p3:32:32-i64:64"
define i32 @f(ptr addrspace(3) %tile) {
  %v = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16(ptr addrspace(3) %tile)
  ret i32 %v
}

; --- 12 ---
; LLVM 12 assembly
target datalayout = "e-p3:32:32-i64:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i8 addrspace(3)* %tile) {
  %1 = ptrtoint i8 addrspace(3)* %tile to i64
  %v = call i32 asm sideeffect "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {$0}, [$1];", "=r,l,~{memory}"(i64 %1) #0
  ret i32 %v
}

attributes #0 = { convergent nounwind }
