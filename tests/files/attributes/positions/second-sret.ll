; from: 22
; to 3.4: refused second-sret
; to 3.5: no second-sret
declare void @f(ptr, ptr sret(i32))

; --- 3.4 ---
; refused: `sret` on the second parameter in @f needs LLVM 3.5 [second-sret]
