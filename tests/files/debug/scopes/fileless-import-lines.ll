; input: corpus/rare/import-line-4.bc
; to 7: dropped fileless-import-lines
; to 5: no fileless-import-lines
