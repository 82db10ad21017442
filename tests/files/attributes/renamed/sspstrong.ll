; from: 22
; to 3.2: rewritten sspstrong
; to 3.3: no sspstrong
declare void @f() sspstrong

; --- 3.2 ---
; LLVM 3.2 assembly
declare void @f() sspreq
