; from: 22
; to spir-1.2: refused spir-instructions
target triple = "spir64"
define spir_func void @f() {
  fence seq_cst
  ret void
}

; --- spir-1.2 ---
; refused: an atomic `fence`, which SPIR does not allow, in @f [spir-instructions]
