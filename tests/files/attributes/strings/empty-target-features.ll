; from: 14
; to 22: rewritten empty-target-features
; to 21: no empty-target-features
declare void @f() "target-features"="+sse,,+sse2"
