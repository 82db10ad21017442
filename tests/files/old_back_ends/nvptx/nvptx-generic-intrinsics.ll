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
  %4 = call float @llvm.fabs.f32(float %x)
  %5 = call float @llvm.nvvm.trunc.f(float %4)
  %6 = fsub float %4, %5
  %7 = fcmp oge float %6, 0.5
  %8 = fadd float %5, 1.0
  %9 = select i1 %7, float %8, float %5
  %10 = bitcast float %9 to i32
  %11 = and i32 %10, 2147483647
  %12 = bitcast float %x to i32
  %13 = and i32 %12, -2147483648
  %14 = or i32 %11, %13
  %r = bitcast i32 %14 to float
  ret float %r
}

declare i32 @llvm.nvvm.clz.i(i32)

declare float @llvm.fabs.f32(float)

declare float @llvm.nvvm.trunc.f(float)
