; from: 22
; to 3.7: dropped result-alignment
; to 3.8: no result-alignment
declare align 8 ptr @f()
