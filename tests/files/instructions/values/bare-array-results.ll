; from: 2.9
; to 3.0: rewritten bare-array-results
; to 2.9: no bare-array-results
define [1 x i32] @f() {
  ret i32 0
}

; --- 3.0 ---
; LLVM 3.0 assembly
define [1 x i32] @f() {
  %1 = insertvalue [1 x i32] undef, i32 0, 0
  ret [1 x i32] %1
}
