; input: corpus/rare/bare-invoke-in-funclet-22.bc
; to 18: refused funcletless-invokes
; to 19: no funcletless-invokes
