; input: corpus/irregular/vendor-record.bc
; to 14: dropped skipped-records
