; from: 3.2
; to 3.4: rewritten auto-hide-linkage
; to 3.3: no auto-hide-linkage
@g = linkonce_odr_auto_hide global i32 0

; --- 3.4 ---
; LLVM 3.4 assembly
@g = linkonce_odr global i32 0
