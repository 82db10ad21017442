; from: 14
; to 17: dropped odd-vscale-range
; to 16: no odd-vscale-range
declare void @f() vscale_range(3, 3)

; --- 17 ---
; LLVM 17 assembly
declare void @f()
