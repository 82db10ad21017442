; input: corpus/containers/index.bc
; to 7: refused thinlto-index
; to 22: no thinlto-index
