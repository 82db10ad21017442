; input: corpus/containers/spare.a
; to 7: dropped spare-bitcode
; to 22: no spare-bitcode
