; input: corpus/containers/thin.bc
; to 5: dropped lto-summary
; to 7: no lto-summary
