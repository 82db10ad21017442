; from: 22
; to 3.0: refused half
; to 3.1: no half
declare half @f()
