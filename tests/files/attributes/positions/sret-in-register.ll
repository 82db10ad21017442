; from: 22
; to 3.1: refused sret-in-register
; to 3.2: no sret-in-register
declare void @f(ptr inreg sret(i32))

; --- 3.1 ---
; refused: `inreg` together with `sret` in @f needs LLVM 3.2 [sret-in-register]
