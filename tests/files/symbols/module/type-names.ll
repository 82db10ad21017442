; from: 2.9
; to 3.0: dropped type-names
; to 2.9: no type-names
%word = type i32
@g = global %word 0

; --- 3.0 ---
; LLVM 3.0 assembly
@g = global i32 0
