; input: corpus/containers/spare.a
; to 7: dropped spare-bitcode
; to 22: no spare-bitcode

; --- 7 ---
; dropped: the embedded bitcode of a native member, which the target could not have linked [spare-bitcode]
