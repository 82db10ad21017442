; from: 14
; to 17: refused hhvm-conventions
; to 16: no hhvm-conventions
target triple = "x86_64-unknown-linux-gnu"
declare hhvmcc void @f()

; --- 17 ---
; refused: the calling conventions of HHVM in @f needs LLVM 16 or older [hhvm-conventions]
