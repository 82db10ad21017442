; from: 22
; to 3.4: rewritten mangling-mode
; to 3.5: no mangling-mode
target datalayout = "e-m:e"

; --- 3.4 ---
; LLVM 3.4 assembly
target datalayout = "e"
