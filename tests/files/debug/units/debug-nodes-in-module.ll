; input: corpus/22/debug.bc
; to 3.9: encoded debug-nodes-in-module
; to 4: no debug-nodes-in-module
