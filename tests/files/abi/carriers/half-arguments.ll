; from: 22
; to 14: rewritten half-arguments
; to 15: no half-arguments
target triple = "x86_64-unknown-linux-gnu"
declare half @g(half)
define half @f(half %x) {
  %y = call half @g(half %x)
  ret half %y
}

; --- 14 ---
; LLVM 14 assembly
target triple = "x86_64-unknown-linux-gnu"

declare float @g(float)

define float @f(float %0) {
  %2 = bitcast float %0 to i32
  %3 = trunc i32 %2 to i16
  %x = bitcast i16 %3 to half
  %4 = bitcast half %x to i16
  %5 = zext i16 %4 to i32
  %6 = bitcast i32 %5 to float
  %7 = call float @g(float %6)
  %8 = bitcast float %7 to i32
  %9 = trunc i32 %8 to i16
  %y = bitcast i16 %9 to half
  %10 = bitcast half %y to i16
  %11 = zext i16 %10 to i32
  %12 = bitcast i32 %11 to float
  ret float %12
}
