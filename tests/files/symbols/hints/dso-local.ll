; from: 22
; to 5: dropped dso-local
; to 6: no dso-local
@g = dso_local global i32 0

; --- 5 ---
; LLVM 5 assembly
@g = global i32 0
