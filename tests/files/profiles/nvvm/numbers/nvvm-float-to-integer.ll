; from: 22
; to nvvm-12.9: rewritten nvvm-float-to-integer
target triple = "nvptx64-nvidia-cuda"
define i1 @f(float %x) {
  %b = fptoui float %x to i1
  ret i1 %b
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i1 @f(float %x) {
  %1 = fptoui float %x to i32
  %b = trunc i32 %1 to i1
  ret i1 %b
}

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
