; from: 14
; to 16: rewritten hidden-dll-symbols
; to 15: no hidden-dll-symbols
@g = hidden dllexport global i32 0

; --- 16 ---
; LLVM 16 assembly
@g = dllexport global i32 0
