; from: 22
; to 19: dropped icmp-samesign
; to 20: no icmp-samesign
define i1 @f(i8 %x) {
  %r = icmp samesign ult i8 %x, 1
  ret i1 %r
}

; --- 19 ---
; LLVM 19 assembly
define i1 @f(i8 %x) {
  %r = icmp ult i8 %x, 1
  ret i1 %r
}
