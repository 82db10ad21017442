; from: 22
; to 11: dropped poison-attributes
; to 12: no poison-attributes
declare void @f(ptr nonnull, ptr nonnull noundef)

; --- 11 ---
; LLVM 11 assembly
declare void @f(i8*, i8* nonnull noundef)
