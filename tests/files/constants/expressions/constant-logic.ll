; from: 17
; to 18: rewritten constant-logic
; to 16: no constant-logic
@g = global i8 0
define i64 @f() {
  ret i64 and (i64 ptrtoint (ptr @g to i64), i64 255)
}

; --- 18 ---
; LLVM 18 assembly
@g = global i8 0

define i64 @f() {
  %constexpr = and i64 ptrtoint (ptr @g to i64), 255
  ret i64 %constexpr
}
