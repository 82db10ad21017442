; from: 23
; to 22: dropped sized-dead-on-return
; to 23: no sized-dead-on-return
declare void @f(ptr dead_on_return(4))
