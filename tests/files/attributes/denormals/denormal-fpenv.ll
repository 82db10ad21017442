; from: 23
; to 22: rewritten denormal-fpenv
; to 23: no denormal-fpenv
declare void @f() denormal_fpenv(float: preservesign)
