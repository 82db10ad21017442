; from: 22
; to 3.7: refused operand-bundles
; to 3.8: no operand-bundles
define void @f() {
  call void @f() [ "mine"(i32 1) ]
  ret void
}

; --- 3.7 ---
; refused: an operand bundle in @f needs LLVM 3.8 [operand-bundles]
