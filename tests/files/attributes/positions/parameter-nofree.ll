; from: 22
; to 9: dropped parameter-nofree
; to 10: no parameter-nofree
declare void @f(ptr nofree)

; --- 9 ---
; LLVM 9 assembly
declare void @f(i8*)
