; from: 22
; to 3.8: dropped global-attachments
; to 3.9: no global-attachments
@g = global i32 0, !note !0
!0 = !{}

; --- 3.8 ---
; LLVM 3.8 assembly
@g = global i32 0
