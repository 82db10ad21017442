; from: 14
; to 10: encoded enumerator-widths
; to 11: no enumerator-widths
!named = !{!DIEnumerator(name: "minus", value: -1)}

; --- 10 ---
; LLVM 10 assembly
!named = !{!0}

!0 = !DIEnumerator(name: "minus", value: -1)
