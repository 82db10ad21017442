; from: 22
; to 3.2: rewritten nvptx-generic-intrinsics
; to 3.5: no nvptx-generic-intrinsics
target triple = "nvptx64-nvidia-cuda"
define float @f(i16 %a) {
  %zeros = call i16 @llvm.ctlz.i16(i16 %a, i1 false)
  %x = uitofp i16 %zeros to float
  %r = call float @llvm.round.f32(float %x)
  ret float %r
}

; --- 3.2 ---
; LLVM 3.2 assembly
target triple = "nvptx64-nvidia-cuda"

define float @f(i16 %a) {
  %1 = zext i16 %a to i32
  %2 = call i32 @llvm.nvvm.clz.i(i32 %1)
  %3 = sub i32 %2, 16
  %zeros = trunc i32 %3 to i16
  %x = uitofp i16 %zeros to float
  %4 = bitcast float 0.4999999701976776 to i32
  %5 = and i32 %4, 2147483647
  %6 = bitcast float %x to i32
  %7 = and i32 %6, -2147483648
  %8 = or i32 %5, %7
  %9 = bitcast i32 %8 to float
  %10 = fadd float %x, %9
  %r = call float @llvm.nvvm.trunc.f(float %10)
  ret float %r
}

declare i32 @llvm.nvvm.clz.i(i32)

declare float @llvm.nvvm.trunc.f(float)
