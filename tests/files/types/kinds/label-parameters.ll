; from: 14
; to 21: refused label-parameters
; to 20: no label-parameters
declare void @f(label)

; --- 21 ---
; refused: a parameter of type `label` or of an opaque struct in @f needs LLVM 20 or older [label-parameters]
