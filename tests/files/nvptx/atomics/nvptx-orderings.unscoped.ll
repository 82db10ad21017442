; from: 23
; to 3.8: rewritten nvptx-orderings
target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 acquire
  ret i32 %old
}

; --- 3.8 ---
; LLVM 3.8 assembly
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i8* %p) {
  %old = call i32 asm sideeffect "atom.add.u32 $0, [$1], $2;", "=r,l,r,~{memory}"(i8* %p, i32 1) #0
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  ret i32 %old
}

attributes #0 = { convergent nounwind }
