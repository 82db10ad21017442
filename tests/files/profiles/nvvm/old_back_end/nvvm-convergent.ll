; from: 22
; to nvvm-11.1: rewritten nvvm-convergent
; to nvvm-11.2: no nvvm-convergent
define void @f() convergent {
  call void asm sideeffect "bar.sync 1;", ""() convergent
  call void @f() convergent
  ret void
}

; --- nvvm-11.1 ---
; LLVM 3.8 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @f() {
  call void asm sideeffect "bar.sync 1;", ""() #0
  call void @f()
  ret void
}

attributes #0 = { noduplicate }
