; input: corpus/22/debug.bc
; to 3.7: encoded local-variable-tags
; to 3.8: no local-variable-tags
