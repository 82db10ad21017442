; input: corpus/irregular/future-memory.bc
; to 22: refused future-memory-effects
