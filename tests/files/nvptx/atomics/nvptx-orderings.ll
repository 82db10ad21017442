; from: 22
; to 18: rewritten nvptx-orderings
target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr %p) {
  fence syncscope("block") seq_cst
  %x = load atomic i32, ptr %p acquire, align 4
  %y = load atomic i32, ptr %p monotonic, align 4
  ret i32 %x
}

; --- 18 ---
; LLVM 18 assembly
target triple = "nvptx64-nvidia-cuda"

define i32 @f(ptr %p) {
  call void asm sideeffect "membar.cta;", "~{memory}"() #0
  %x = load volatile i32, ptr %p, align 4
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  %y = load atomic i32, ptr %p monotonic, align 4
  ret i32 %x
}

attributes #0 = { convergent nounwind }
