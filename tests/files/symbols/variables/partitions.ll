; from: 22
; to 8: refused partitions
; to 8 --allow partitions: dropped partitions
; to 9: no partitions
@g = global i32 0, partition "feature"

; --- 8 ---
; refused: a partition in @g needs LLVM 9 [partitions]

; --- 8 --allow partitions ---
; LLVM 8 assembly
@g = global i32 0
