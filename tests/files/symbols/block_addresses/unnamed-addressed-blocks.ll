; input: corpus/rare/block-of-earlier-function-22.bc
; to 14 -S: rewritten unnamed-addressed-blocks
; to 14: no unnamed-addressed-blocks
