; from: 22
; to 8: refused flag-outputs
; to 9: no flag-outputs
define i8 @f() {
  %z = call i8 asm "", "={@ccz}"()
  ret i8 %z
}

; --- 8 ---
; refused: a condition flag as an output of inline assembly in @f needs LLVM 9 [flag-outputs]
