; from: 22
; to 3.6: rewritten convergent-as-noduplicate
; to 3.7: no convergent-as-noduplicate
target triple = "nvptx64-nvidia-cuda"
declare void @barrier() convergent
