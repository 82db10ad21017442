; from: 22
; to 3.7: dropped result-alignment
; to 3.8: no result-alignment
declare align 8 ptr @f()

; --- 3.7 ---
; LLVM 3.7 assembly
declare i8* @f()
