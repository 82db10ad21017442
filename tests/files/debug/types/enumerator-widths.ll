; from: 14
; to 10: encoded enumerator-widths
; to 11: no enumerator-widths
!named = !{!DIEnumerator(name: "minus", value: -1)}
