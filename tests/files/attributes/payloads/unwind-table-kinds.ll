; from: 22
; to 14: rewritten unwind-table-kinds
; to 15: no unwind-table-kinds
declare void @f() uwtable(sync)

; --- 14 ---
; LLVM 14 assembly
declare void @f() #0

attributes #0 = { uwtable }
