; from: 14
; to 15: rewritten constant-division
; to 13: no constant-division
@g = global i8 0
define i64 @f() {
  ret i64 udiv (i64 ptrtoint (i8* @g to i64), i64 3)
}

; --- 15 ---
; LLVM 15 assembly
@g = global i8 0

define i64 @f() {
  %constexpr = udiv i64 ptrtoint (i8* @g to i64), 3
  ret i64 %constexpr
}
