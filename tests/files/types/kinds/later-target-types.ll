; from: 22
; to 16: refused later-target-types
; to 17: no later-target-types
declare void @f(target("aarch64.svcount"))

; --- 16 ---
; refused: the type `target("aarch64.svcount")` in @f needs LLVM 17 [later-target-types]
