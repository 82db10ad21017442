; from: 7
; to 9: rewritten back-end-datalayout
; to 8: no back-end-datalayout
target triple = "armv7-unknown-linux-gnueabihf"
target datalayout = "e-m:e-p:32:32-i64:64-v128:64:128-a:0:32-n32-S64"

; --- 9 ---
; LLVM 9 assembly
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-unknown-linux-gnueabihf"
