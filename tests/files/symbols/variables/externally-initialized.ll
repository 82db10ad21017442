; from: 22
; to 3.2: refused externally-initialized
; to 3.2 --allow externally-initialized: dropped externally-initialized
; to 3.3: no externally-initialized
@g = externally_initialized global i32 0

; --- 3.2 ---
; refused: `externally_initialized` in @g needs LLVM 3.3 [externally-initialized]

; --- 3.2 --allow externally-initialized ---
; LLVM 3.2 assembly
@g = global i32 0
