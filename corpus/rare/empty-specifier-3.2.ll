; 3.8 has: target datalayout = "e-p:64:64:64"
; 22 has: target datalayout = "e-p:64:64:64"
target datalayout = "-e-p:64:64:64"
