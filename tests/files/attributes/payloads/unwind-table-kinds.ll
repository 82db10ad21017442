; from: 22
; to 14: rewritten unwind-table-kinds
; to 15: no unwind-table-kinds
declare void @f() uwtable(sync)
