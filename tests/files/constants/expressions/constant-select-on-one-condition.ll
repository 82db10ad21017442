; from: 14
; to 3.7: rewritten constant-select-on-one-condition
; to 3.8: no constant-select-on-one-condition
@g = global i8 0
define <2 x i32> @f() {
  ret <2 x i32> select (i1 ptrtoint (i8* @g to i1), <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 2>)
}

; --- 3.7 ---
; LLVM 3.7 assembly
@g = global i8 0

define <2 x i32> @f() {
  %constexpr = select i1 ptrtoint (i8* @g to i1), <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 2>
  ret <2 x i32> %constexpr
}
