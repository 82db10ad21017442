; from: 14
; to 2.9 -S: refused named-metadata-names
; to 2.9: no named-metadata-names
!\23pragma = !{}
