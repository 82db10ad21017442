; from: 22
; to 10: refused ignored-abi
; to 10 --allow ignored-abi: dropped ignored-abi
; to 11: no ignored-abi
target triple = "thumbv8m.main-none-eabi"
define void @f() "cmse_nonsecure_entry" {
  ret void
}

; --- 10 ---
; refused: the attribute "cmse_nonsecure_entry" in @f needs LLVM 11 [ignored-abi]

; --- 10 --allow ignored-abi ---
; LLVM 10 assembly
target triple = "thumbv8m.main-none-eabi"

define void @f() {
  ret void
}
