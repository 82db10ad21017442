; input: corpus/containers/tables.bc
; to 7: refused lto-summary-contents
; to 14: no lto-summary-contents
