; from: 22
; to 18: rewritten nvvm-barrier-0
; to 22: no nvvm-barrier-0
target triple = "nvptx64-nvidia-cuda"
define void @f() {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; --- 18 ---
; LLVM 18 assembly
target triple = "nvptx64-nvidia-cuda"

define void @f() {
  call void @llvm.nvvm.barrier0()
  ret void
}

declare void @llvm.nvvm.barrier0()
