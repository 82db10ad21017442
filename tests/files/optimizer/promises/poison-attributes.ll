; from: 22
; to 11: dropped poison-attributes
; to 12: no poison-attributes
declare void @f(ptr nonnull, ptr nonnull noundef)
