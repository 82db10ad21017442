; input: corpus/rare/late-hints-22.bc
; to 3.8: encoded function-metadata
; to 4: no function-metadata
