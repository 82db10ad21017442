; from: 22
; to nvvm-12.9: rewritten nvvm-wide-floats
target triple = "nvptx64-nvidia-cuda"
define fp128 @f(fp128 %x) {
  %y = call fp128 @llvm.fabs(fp128 %x)
  ret fp128 %y
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i128 @f(i128 %x) {
  %1 = bitcast i128 %x to i128
  %2 = xor i128 -170141183460469231731687303715884105728, -1
  %3 = and i128 %1, %2
  %y = bitcast i128 %3 to i128
  ret i128 %y
}

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
