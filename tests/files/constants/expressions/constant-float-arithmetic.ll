; from: 14
; to 15: rewritten constant-float-arithmetic
; to 13: no constant-float-arithmetic
@g = global i8 0
define double @f() {
  ret double fadd (double bitcast (i64 ptrtoint (i8* @g to i64) to double), double 1.0)
}

; --- 15 ---
; LLVM 15 assembly
@g = global i8 0

define double @f() {
  %constexpr = fadd double bitcast (i64 ptrtoint (i8* @g to i64) to double), 1.0
  ret double %constexpr
}
