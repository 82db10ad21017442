; from: 22
; to 20: encoded debug-field-forms
; to 22: no debug-field-forms
!named = !{!DIBasicType(name: "int", size: 32)}
