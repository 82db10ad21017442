; input: corpus/3.4/debug.bc
; to 7: dropped tuple-debug-info
; to 3.4: no tuple-debug-info

; --- 7 ---
; dropped: debug info in the tuple layout of LLVM 3.4 [tuple-debug-info]
