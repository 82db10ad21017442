; from: 14
; to 21: rewritten opaque-initializers
; to 20: no opaque-initializers
%opaque = type opaque
@g = global %opaque undef

; --- 21 ---
; LLVM 21 assembly
@g = global {} undef
