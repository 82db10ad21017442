; from: 14
; to 16 --pointers opaque: rewritten replaced-pointees
; to 16: no replaced-pointees
declare void @f(i32*)

; --- 16 --pointers opaque ---
; LLVM 16 assembly
declare void @f(ptr)
