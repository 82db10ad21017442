; from: 22
; to nvvm-11.1: refused nvvm-wide-division
; to nvvm-11.2: no nvvm-wide-division
define i128 @f(i128 %x, i128 %y) {
  %r = udiv i128 %x, %y
  ret i128 %r
}

; --- nvvm-11.1 ---

; --- nvvm-11.2 ---
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i128 @f(i128 %x, i128 %y) {
  %r = udiv i128 %x, %y
  ret i128 %r
}

!nvvmir.version = !{!0}

!0 = !{i32 1, i32 6, i32 3, i32 0}
