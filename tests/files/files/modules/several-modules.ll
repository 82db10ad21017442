; input: corpus/containers/split.bc
; to 3.9: refused several-modules
; to 14: no several-modules
