; from: 22
; to 3.2: dropped string-attributes
; to 3.3: no string-attributes
declare void @f() "mine"="1"

; --- 3.2 ---
; LLVM 3.2 assembly
declare void @f()
