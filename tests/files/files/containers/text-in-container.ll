; input: corpus/containers/gnu.a
; to 14 -S: refused text-in-container
; to 14: no text-in-container

; --- 14 -S ---
; refused: assembly text inside an archive, an object or a bundle (use `bcshift extract` first) (2 times) [text-in-container]
