; input: corpus/rare/import-line-4.bc
; to 7: dropped fileless-import-lines
; to 5: no fileless-import-lines

; --- 7 ---
; dropped: the line of an imported entity that has no file, which LLVM 5 was the last to have [fileless-import-lines]
