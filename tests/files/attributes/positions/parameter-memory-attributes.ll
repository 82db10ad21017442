; from: 22
; to 3.3: dropped parameter-memory-attributes
; to 3.4: no parameter-memory-attributes
declare void @f(ptr readonly)

; --- 3.3 ---
; LLVM 3.3 assembly
declare void @f(i8*)
