; from: 14
; to 3.3: rewritten constant-select-on-lanes
; to 3.4: no constant-select-on-lanes
@g = global i8 0
define <2 x i32> @f() {
  ret <2 x i32> select (<2 x i1> <i1 ptrtoint (i8* @g to i1), i1 true>, <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 2>)
}

; --- 3.3 ---
; LLVM 3.3 assembly
@g = global i8 0

define <2 x i32> @f() {
  %constexpr = select <2 x i1> <i1 ptrtoint (i8* @g to i1), i1 true>, <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 2>
  ret <2 x i32> %constexpr
}
