; from: 22
; to 3.4: dropped exported-declarations
; to 3.5: no exported-declarations
declare dllexport void @f()

; --- 3.4 ---
; LLVM 3.4 assembly
declare void @f()
