; from: 22
; to 12: refused abi-attributes
; to 13: no abi-attributes
declare void @f(ptr swiftasync)

; --- 12 ---
; refused: the `swiftasync` attribute in @f needs LLVM 13 [abi-attributes]
