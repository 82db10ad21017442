; from: 22
; to 15: refused target-extension-types
; to 16: no target-extension-types
declare void @f(target("spirv.Event"))

; --- 15 ---
; refused: a target extension type in @f needs LLVM 16 [target-extension-types]
; refused: the type `target("spirv.Event")` in @f needs LLVM 16 [later-target-types]
