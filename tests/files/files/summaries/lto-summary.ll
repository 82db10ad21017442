; input: corpus/containers/thin.bc
; to 5: dropped lto-summary
; to 7: no lto-summary

; --- 5 ---
; dropped: the summary for link-time optimization, which came with LLVM 6 [lto-summary]
