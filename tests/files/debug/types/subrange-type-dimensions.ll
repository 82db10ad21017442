; input: corpus/rare/fortran-types-22.bc
; to 18: encoded subrange-type-dimensions
; to 22: no subrange-type-dimensions
