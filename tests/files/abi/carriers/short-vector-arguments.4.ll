; from: 2.9
; to 22: rewritten short-vector-arguments
target triple = "i686-pc-windows-msvc"
define [1 x <2 x i32>] @f() {
  ret <2 x i32> zeroinitializer
}

; --- 22 ---
; LLVM 22 assembly
target triple = "i686-pc-windows-msvc"

define { <2 x i64> } @f() {
  %1 = insertvalue [1 x <2 x i32>] undef, <2 x i32> zeroinitializer, 0
  %2 = extractvalue [1 x <2 x i32>] %1, 0
  %3 = zext <2 x i32> %2 to <2 x i64>
  %4 = insertvalue { <2 x i64> } undef, <2 x i64> %3, 0
  ret { <2 x i64> } %4
}
