; from: 14
; to 20: refused naked-arguments
; to 19: no naked-arguments
define void @f(i32 %x) naked {
  call void asm "", "r"(i32 %x)
  unreachable
}

; --- 20 ---
; refused: a naked function that uses its arguments in @f needs LLVM 19 or older [naked-arguments]
