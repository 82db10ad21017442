; from: 22
; to 7: encoded withdrawn-declarations
; to 14: no withdrawn-declarations
declare i32 @llvm.smax.i32(i32, i32)

; --- 7 ---
; LLVM 7 assembly
