; input: corpus/containers/data.a
; to 14: kept unreachable-bitcode
