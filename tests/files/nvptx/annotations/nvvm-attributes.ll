; from: 22
; to nvvm-12.9: rewritten nvvm-attributes
define ptx_kernel void @f(ptr byval(i32) align 4 "nvvm.grid_constant" %p) "nvvm.maxntid"="64,2" "nvvm.maxnreg"="32" {
  ret void
}
define void @g(i32 alignstack(8) %x) {
  ret void
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @f(i32* byval align 4 %p) {
  ret void
}

define void @g(i32 %x) {
  ret void
}

!nvvm.annotations = !{!0, !1, !2, !3, !4, !6}
!nvvmir.version = !{!7}

!0 = !{void (i32*)* @f, !"kernel", i32 1}
!1 = !{void (i32*)* @f, !"maxntidx", i32 64}
!2 = !{void (i32*)* @f, !"maxntidy", i32 2}
!3 = !{void (i32*)* @f, !"maxnreg", i32 32}
!4 = !{void (i32*)* @f, !"grid_constant", !5}
!5 = !{i32 1}
!6 = !{void (i32)* @g, !"align", i32 65544}
!7 = !{i32 2, i32 0, i32 3, i32 1}
