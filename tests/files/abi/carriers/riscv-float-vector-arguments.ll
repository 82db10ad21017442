; from: 22
; to 11: refused riscv-float-vector-arguments
; to 13: no riscv-float-vector-arguments
target triple = "riscv64-unknown-linux-gnu"
declare void @f(<2 x float>)
