; from: 23
; to 22: dropped sized-dead-on-return
; to 23: no sized-dead-on-return
declare void @f(ptr dead_on_return(4))

; --- 22 ---
; LLVM 22 assembly
declare void @f(ptr)
