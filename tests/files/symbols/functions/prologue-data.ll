; from: 22
; to 3.3: refused prologue-data
; to 3.4: no prologue-data
define void @f() prologue i8 144 {
  ret void
}

; --- 3.3 ---
; refused: prologue data in @f needs LLVM 3.4 [prologue-data]
