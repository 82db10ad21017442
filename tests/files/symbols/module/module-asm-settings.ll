; from: 23
; to 22: dropped module-asm-settings
; to 23: no module-asm-settings
module asm(target_features: "+avx") "nop"

; --- 22 ---
; LLVM 22 assembly
module asm "nop"
