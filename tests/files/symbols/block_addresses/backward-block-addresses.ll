; input: corpus/rare/block-of-earlier-function-22.bc
; to 3.1: rewritten backward-block-addresses
; to 3.2: no backward-block-addresses
