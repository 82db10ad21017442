; input: corpus/22/addresses.bc
; to 14 -S: rewritten unnamed-addressed-blocks
; to 14: no unnamed-addressed-blocks
