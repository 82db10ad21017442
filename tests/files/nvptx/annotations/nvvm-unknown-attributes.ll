; from: 22
; to nvvm-12.9: refused nvvm-unknown-attributes
define void @f() "nvvm.blocksareclusters" {
  ret void
}

; --- nvvm-12.9 ---
; refused: the "nvvm.blocksareclusters" attribute in @f [nvvm-unknown-attributes]
