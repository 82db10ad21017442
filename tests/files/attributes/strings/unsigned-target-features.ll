; from: 14
; to 22: refused unsigned-target-features
; to 21: no unsigned-target-features
declare void @f() "target-features"="sse"

; --- 22 ---
; refused: an entry of "target-features" without `+` or `-` in @f needs LLVM 21 or older [unsigned-target-features]
