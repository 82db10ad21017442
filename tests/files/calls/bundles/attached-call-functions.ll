; input: corpus/rare/attached-call-22.bc
; to 13: refused attached-call-functions
; to 14: no attached-call-functions
