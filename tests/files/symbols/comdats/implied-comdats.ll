; input: corpus/3.4/symbols.bc
; to 7: encoded implied-comdats
; to 3.6: no implied-comdats
