; input: corpus/containers/loaded
; to 14: refused loaded-bitcode
