; from: 22
; to 10: refused ignored-abi
; to 10 --allow ignored-abi: dropped ignored-abi
; to 11: no ignored-abi
target triple = "thumbv8m.main-none-eabi"
define void @f() "cmse_nonsecure_entry" {
  ret void
}
