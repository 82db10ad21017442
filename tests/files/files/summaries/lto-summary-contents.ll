; input: corpus/containers/tables.bc
; to 7: refused lto-summary-contents
; to 14: no lto-summary-contents

; --- 7 ---
; refused: virtual tables in a ThinLTO summary needs LLVM 9 [lto-summary-contents]
