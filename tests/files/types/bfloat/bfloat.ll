; from: 22
; to 10: rewritten bfloat
target triple = "x86_64-unknown-linux-gnu"
@minus_one = global bfloat -1.0
declare bfloat @g(bfloat, <8 x bfloat>)
define bfloat @f(bfloat nofpclass(nan) %x) {
  %y = call bfloat @g(bfloat %x, <8 x bfloat> zeroinitializer)
  ret bfloat %y
}

; --- 10 ---
; LLVM 10 assembly
target triple = "x86_64-unknown-linux-gnu"

@minus_one = global i16 -16512

declare float @g(float, <8 x i16>)

define float @f(float %x) {
  %1 = bitcast float %x to i32
  %2 = trunc i32 %1 to i16
  %3 = bitcast i16 %2 to i16
  %4 = bitcast i16 %3 to i16
  %5 = zext i16 %4 to i32
  %6 = or i32 %5, -65536
  %7 = bitcast i32 %6 to float
  %8 = call float @g(float %7, <8 x i16> zeroinitializer)
  %9 = bitcast float %8 to i32
  %10 = trunc i32 %9 to i16
  %y = bitcast i16 %10 to i16
  %11 = bitcast i16 %y to i16
  %12 = zext i16 %11 to i32
  %13 = or i32 %12, -65536
  %14 = bitcast i32 %13 to float
  ret float %14
}
