; from: 22
; to 16: refused scalable-structs-in-memory
; to 17: no scalable-structs-in-memory
define void @f() {
  %slot = alloca { <vscale x 1 x i32>, <vscale x 1 x i32> }
  ret void
}

; --- 16 ---
; refused: a struct of scalable vectors in memory in @f needs LLVM 17 [scalable-structs-in-memory]
