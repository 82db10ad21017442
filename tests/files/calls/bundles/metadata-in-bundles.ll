; from: 22
; to 18: refused metadata-in-bundles
; to 22: no metadata-in-bundles
define void @f() {
  call void @f() [ "mine"(metadata !"note") ]
  ret void
}

; --- 18 ---
; refused: metadata in an operand bundle in @f needs LLVM 22 [metadata-in-bundles]
