; 9 has: byval(%0)
; 10 has: byval(%0)
%0 = type { i64, i64 }
declare void @take(%0* byval(%0))
