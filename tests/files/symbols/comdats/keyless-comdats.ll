; from: 22
; to 3.6: refused keyless-comdats
; to 3.7: no keyless-comdats
$other = comdat largest
@g = global i32 0, comdat($other)

; --- 3.6 ---
; refused: a comdat of another kind than `any` that is named after no symbol needs LLVM 3.7 [keyless-comdats]
