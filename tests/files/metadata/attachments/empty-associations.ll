; from: 7
; to 17: rewritten empty-associations
; to 16: no empty-associations
@g = global i32 0, !associated !0
!0 = !{null}

; --- 17 ---
; LLVM 17 assembly
@g = global i32 0, !associated !0

!0 = !{ptr null}
