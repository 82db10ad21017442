; from: 22
; to 14: refused tagged-variables
; to 14 --allow tagged-variables: dropped tagged-variables
; to 15: no tagged-variables
target triple = "aarch64-unknown-linux-gnu"
@v = global i32 0, sanitize_memtag
