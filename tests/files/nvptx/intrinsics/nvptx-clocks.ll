; from: 22
; to 8: rewritten nvptx-clocks
target triple = "nvptx64-nvidia-cuda"
define i64 @f() {
  %t = call i64 @llvm.nvvm.read.ptx.sreg.clock64()
  ret i64 %t
}

; --- 8 ---
; LLVM 8 assembly
target triple = "nvptx64-nvidia-cuda"

define i64 @f() {
  %t = call i64 asm sideeffect "mov.u64 $0, %clock64;", "=l,~{memory}"() #0
  ret i64 %t
}

attributes #0 = { convergent nounwind }
