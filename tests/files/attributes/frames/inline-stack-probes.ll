; from: 22
; to 10: dropped inline-stack-probes
; to 11: no inline-stack-probes
declare void @f() "probe-stack"="inline-asm"

; --- 10 ---
; LLVM 10 assembly
declare void @f()
