; from: 3.2
; to 3.3: dropped dependent-libraries
; to 3.1: no dependent-libraries
deplibs = [ "m" ]
@g = global i32 0

; --- 3.3 ---
; LLVM 3.3 assembly
@g = global i32 0
