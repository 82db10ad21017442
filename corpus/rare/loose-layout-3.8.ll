; 22 has: target datalayout = "e-f80:128:128"
target datalayout = "e-f80:128:128:32"
