; input: corpus/containers/gnu.a
; to 14 -S: refused text-in-container
; to 14: no text-in-container
