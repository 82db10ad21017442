; from: 17
; to 18: rewritten constant-conversion
; to 16: no constant-conversion
@g = global i8 0
define i64 @f() {
  ret i64 sext (i32 ptrtoint (ptr @g to i32) to i64)
}

; --- 18 ---
; LLVM 18 assembly
@g = global i8 0

define i64 @f() {
  %constexpr = sext i32 ptrtoint (ptr @g to i32) to i64
  ret i64 %constexpr
}
