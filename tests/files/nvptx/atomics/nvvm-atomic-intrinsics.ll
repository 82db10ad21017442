; from: 14
; to nvvm-12.9: rewritten nvvm-atomic-intrinsics
define i32 @f(i32* %p) {
  %a = call i32 @llvm.nvvm.atomic.load.inc.32.p0i32(i32* %p, i32 9)
  %b = call i32 @llvm.nvvm.atomic.cas.gen.i.cta.i32.p0i32(i32* %p, i32 %a, i32 0)
  ret i32 %b
}
declare i32 @llvm.nvvm.atomic.load.inc.32.p0i32(i32*, i32)
declare i32 @llvm.nvvm.atomic.cas.gen.i.cta.i32.p0i32(i32*, i32, i32)

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32* %p) {
  %a = call i32 asm sideeffect "atom.inc.u32 $0, [$1], $2;", "=r,l,r,~{memory}"(i32* %p, i32 9) #0
  %b = call i32 asm sideeffect "atom.cta.cas.b32 $0, [$1], $2, $3;", "=r,l,r,r,~{memory}"(i32* %p, i32 %a, i32 0) #0
  ret i32 %b
}

attributes #0 = { convergent nounwind }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
