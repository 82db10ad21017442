; from: 14
; to 22: rewritten empty-target-features
; to 21: no empty-target-features
declare void @f() "target-features"="+sse,,+sse2"

; --- 22 ---
; LLVM 22 assembly
declare void @f() #0

attributes #0 = { "target-features"="+sse,+sse2" }
