; from: 22
; to 3.4: refused comdats
$g = comdat largest
@g = global i32 0, comdat

; --- 3.4 ---
; refused: a comdat in @g needs LLVM 3.5 [comdats]
