; from: 22
; to 11: refused riscv-vector-arguments
; to 13: no riscv-vector-arguments
target triple = "riscv64-unknown-linux-gnu"
declare void @f(<2 x float>)

; --- 11 ---
; refused: a vector as an argument or a result in @f needs LLVM 13 [riscv-vector-arguments]
