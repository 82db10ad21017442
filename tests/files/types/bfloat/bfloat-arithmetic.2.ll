; from: 14
; to 7: rewritten bfloat-arithmetic
@g = external global i8
define bfloat @f() {
  ret bfloat fneg (bfloat bitcast (i16 ptrtoint (i8* @g to i16) to bfloat))
}

; --- 7 ---
; LLVM 7 assembly
@g = external global i8

define float @f() {
  %1 = bitcast i16 bitcast (i16 ptrtoint (i8* @g to i16) to i16) to i16
  %2 = xor i16 %1, -32768
  %constexpr = bitcast i16 %2 to i16
  %3 = bitcast i16 %constexpr to i16
  %4 = zext i16 %3 to i32
  %5 = or i32 %4, -65536
  %6 = bitcast i32 %5 to float
  ret float %6
}
