; input: corpus/containers/split.bc
; to 14 -S: refused several-modules-in-text
; to 14: no several-modules-in-text

; --- 14 -S ---
; refused: several modules in one assembly text (2 times) [several-modules-in-text]
