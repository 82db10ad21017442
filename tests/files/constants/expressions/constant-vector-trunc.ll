; from: 14
; to 3.5: rewritten constant-vector-trunc
; to 3.6: no constant-vector-trunc
@g = global i8 0
define <2 x i8> @f() {
  ret <2 x i8> trunc (<2 x i32> bitcast (i64 ptrtoint (i8* @g to i64) to <2 x i32>) to <2 x i8>)
}

; --- 3.5 ---
; LLVM 3.5 assembly
@g = global i8 0

define <2 x i8> @f() {
  %constexpr = trunc <2 x i32> bitcast (i64 ptrtoint (i8* @g to i64) to <2 x i32>) to <2 x i8>
  ret <2 x i8> %constexpr
}
