; from: 22
; to 8: refused memory-tagging
; to 8 --allow memory-tagging: dropped memory-tagging
; to 9: no memory-tagging
target triple = "aarch64-unknown-linux-gnu"
define void @f() sanitize_memtag {
  ret void
}

; --- 8 ---
; refused: the `sanitize_memtag` attribute in @f needs LLVM 9 [memory-tagging]

; --- 8 --allow memory-tagging ---
; LLVM 8 assembly
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
  ret void
}
