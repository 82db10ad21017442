; from: 14
; to 22: refused unsigned-target-features
; to 21: no unsigned-target-features
declare void @f() "target-features"="sse"
