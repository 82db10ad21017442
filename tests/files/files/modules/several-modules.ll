; input: corpus/containers/split.bc
; to 3.9: refused several-modules
; to 14: no several-modules

; --- 3.9 ---
; refused: `readnone` or `readonly` on a function that may not return (2 times, first in @_ZNK6Square5sidesEv) [assumed-termination]
; refused: a file of several modules (2 times) needs LLVM 4 [several-modules]
