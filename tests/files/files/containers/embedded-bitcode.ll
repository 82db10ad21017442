; input: corpus/containers/openmp-host.bc
; to 18: rewritten embedded-bitcode
