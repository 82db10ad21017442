; from: 22
; to nvvm-12.9: refused nvvm-symbol-kinds
@counter = thread_local global i32 0
@other = alias i32, ptr @counter

; --- nvvm-12.9 ---
; refused: an alias, ifunc or thread-local variable on a GPU (2 times, first in @counter) [nvvm-symbol-kinds]
