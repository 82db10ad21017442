; input: corpus/rare/bare-invoke-in-funclet-22.bc
; to 18: refused funcletless-invokes
; to 19: no funcletless-invokes

; --- 18 ---
; refused: an `invoke` inside a funclet that does not name it in @f needs LLVM 19 [funcletless-invokes]
