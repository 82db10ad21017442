; input: corpus/3.4/debug.bc
; to 7: dropped tuple-debug-info
; to 3.4: no tuple-debug-info
