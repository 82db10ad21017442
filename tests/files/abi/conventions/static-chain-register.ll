; from: 22
; to 20: refused static-chain-register
; to 20 --allow static-chain-register: dropped static-chain-register
; to 21: no static-chain-register
target triple = "aarch64-unknown-linux-gnu"
declare void @f(ptr nest)

; --- 20 ---
; refused: a `nest` parameter in @f needs LLVM 21 [static-chain-register]

; --- 20 --allow static-chain-register ---
; LLVM 20 assembly
target triple = "aarch64-unknown-linux-gnu"

declare void @f(ptr nest)
