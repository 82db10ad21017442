; from: 22
; to 3.8: refused ifunc
; to 3.9: no ifunc
@f = ifunc void (), ptr @resolve
define ptr @resolve() {
  ret ptr null
}

; --- 3.8 ---
; refused: an ifunc in @f needs LLVM 3.9 [ifunc]
