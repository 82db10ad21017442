; input: corpus/irregular/vendor-record.bc
; to 14: dropped skipped-records

; --- 14 ---
; dropped: the unknown record 21 in the MODULE block [skipped-records]
