; from: 22
; to 3.2: dropped parameter-alignment
; to 3.3: no parameter-alignment
declare void @f(ptr align 65536)

; --- 3.2 ---
; LLVM 3.2 assembly
declare void @f(i8* align 32768)
