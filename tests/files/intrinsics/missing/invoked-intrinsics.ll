; input: corpus/rare/invoked-target-intrinsic-22.bc
; to 18: refused invoked-intrinsics
; to 21: no invoked-intrinsics
