; from: 22
; to 11: rewritten half-arguments
; to 13: no half-arguments
target triple = "riscv64-unknown-linux-gnu"
define half @f(half %x) {
  ret half %x
}

; --- 11 ---
; LLVM 11 assembly
target triple = "riscv64-unknown-linux-gnu"

define float @f(float %0) {
  %2 = bitcast float %0 to i32
  %3 = trunc i32 %2 to i16
  %x = bitcast i16 %3 to half
  %4 = bitcast half %x to i16
  %5 = zext i16 %4 to i32
  %6 = or i32 %5, -65536
  %7 = bitcast i32 %6 to float
  ret float %7
}
