; from: 14
; to 16: rewritten constant-fneg
; to 15: no constant-fneg
@g = global i8 0
define double @f() {
  ret double fneg (double bitcast (i64 ptrtoint (i8* @g to i64) to double))
}

; --- 16 ---
; LLVM 16 assembly
@g = global i8 0

define double @f() {
  %constexpr = fneg double bitcast (i64 ptrtoint (i8* @g to i64) to double)
  ret double %constexpr
}
