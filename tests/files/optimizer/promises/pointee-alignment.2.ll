; from: 22
; to 3.7: dropped pointee-alignment
; to 3.8: no pointee-alignment
declare align 8 dereferenceable(16) ptr @f()

; --- 3.7 ---
; LLVM 3.7 assembly
declare i8* @f()
