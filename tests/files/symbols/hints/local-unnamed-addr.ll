; from: 22
; to 3.8: dropped local-unnamed-addr
; to 3.9: no local-unnamed-addr
@g = local_unnamed_addr global i32 0

; --- 3.8 ---
; LLVM 3.8 assembly
@g = global i32 0
