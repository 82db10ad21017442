; from: 22
; to 15: refused later-bundles
; to 16: no later-bundles
define void @f(ptr %callee) {
  call void %callee() [ "kcfi"(i32 1) ]
  ret void
}

; --- 15 ---
; refused: the operand bundle "kcfi" in @f needs LLVM 16 [later-bundles]
