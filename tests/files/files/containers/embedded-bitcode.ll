; input: corpus/containers/openmp-host.bc
; to 18: rewritten embedded-bitcode

; --- 18 ---
; rewritten: embedded bitcode in @llvm.embedded.object [embedded-bitcode]
