; input: corpus/22/debug.bc
; to 3.8: encoded function-metadata
; to 4: no function-metadata
