; input: corpus/irregular/future-memory.bc
; to 22: refused future-memory-effects
; to 7: refused future-memory-effects

; --- 22 ---
; refused: `memory(...)` in the encoding of a release newer than bcshift knows in @f [future-memory-effects]

; --- 7 ---
; refused: `memory(...)` in the encoding of a release newer than bcshift knows in @f [future-memory-effects]
