; input: corpus/rare/empty-specifier-3.2.bc
; to 7: rewritten empty-datalayout-specifiers
; to 3.2: no empty-datalayout-specifiers

; --- 7 ---
; rewritten: an empty specifier in the datalayout [empty-datalayout-specifiers]
