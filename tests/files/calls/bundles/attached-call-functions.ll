; input: corpus/rare/attached-call-22.bc
; to 13: refused attached-call-functions
; to 14: no attached-call-functions

; --- 13 ---
; refused: a function in the operand bundle "clang.arc.attachedcall" in @f needs LLVM 14 [attached-call-functions]
