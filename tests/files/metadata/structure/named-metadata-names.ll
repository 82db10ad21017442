; from: 14
; to 2.9 -S: refused named-metadata-names
; to 2.9: no named-metadata-names
!\23pragma = !{}

; --- 2.9 -S ---
; refused: any name for named metadata needs LLVM 3.0 [named-metadata-names]
