; from: 22
; to 3.6: rewritten convergent-as-noduplicate
; to 3.7: no convergent-as-noduplicate
target triple = "nvptx64-nvidia-cuda"
declare void @barrier() convergent

; --- 3.6 ---
; LLVM 3.6 assembly
target triple = "nvptx64-nvidia-cuda"

declare void @barrier() #0

attributes #0 = { noduplicate }
