; from: 22
; to nvvm-12.9: rewritten nvvm-fenced-atomics
target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  ret i32 %old
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i8* %p) {
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  %old = call i32 asm sideeffect "atom.sys.add.u32 $0, [$1], $2;", "=r,l,r,~{memory}"(i8* %p, i32 1) #0
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  ret i32 %old
}

attributes #0 = { convergent nounwind }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
