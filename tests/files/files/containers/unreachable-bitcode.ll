; input: corpus/containers/data.a
; to 14: kept unreachable-bitcode

; --- 14 ---
; kept: unconverted bitcode in the data of a member [unreachable-bitcode]
