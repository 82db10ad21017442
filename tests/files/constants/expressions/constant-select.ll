; from: 14
; to 17: rewritten constant-select
; to 16: no constant-select
@g = global i8 0
define i32 @f() {
  ret i32 select (i1 ptrtoint (i8* @g to i1), i32 1, i32 2)
}

; --- 17 ---
; LLVM 17 assembly
@g = global i8 0

define i32 @f() {
  %constexpr = select i1 ptrtoint (ptr @g to i1), i32 1, i32 2
  ret i32 %constexpr
}
