; from: 22
; to nvvm-11.1: rewritten nvvm-bitreverse
; to nvvm-11.2: no nvvm-bitreverse
define i32 @f(i32 %x, i2 %y) {
  %r = call i32 @llvm.bitreverse.i32(i32 %x)
  %s = call i2 @llvm.bitreverse.i2(i2 %y)
  ret i32 %r
}

; --- nvvm-11.1 ---
; LLVM 3.8 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x, i2 %y) {
  %r = call i32 asm "brev.b32 $0, $1;", "=r,r"(i32 %x) #0
  %1 = lshr i2 %y, 0
  %2 = and i2 %1, 1
  %3 = shl i2 %2, 1
  %4 = or i2 0, %3
  %5 = lshr i2 %y, 1
  %6 = and i2 %5, 1
  %7 = shl i2 %6, 0
  %s = or i2 %4, %7
  ret i32 %r
}

attributes #0 = { nounwind readnone }
