; from: 3.8
; to 7: dropped obsolete-debug-lists
; to 3.8: no obsolete-debug-lists
!llvm.dbg.sp = !{}

; --- 7 ---
; LLVM 7 assembly
