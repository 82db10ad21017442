; from: 14
; to 11: dropped assumed-termination
; to 12: no assumed-termination
declare void @spin() readnone

; --- 11 ---
; LLVM 11 assembly
declare void @spin()
