; from: 5
; to 14: rewritten counting-function
; to 3.8: rewritten counting-function
; to 4: no counting-function
target triple = "x86_64-unknown-linux-gnu"
define void @f() "counting-function"="mcount" {
  ret void
}

; --- 14 ---
; LLVM 14 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "instrument-function-entry-inlined"="mcount" }

; --- 3.8 ---
; LLVM 3.8 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
  call void @mcount()
  ret void
}

declare void @mcount() #0

attributes #0 = { nounwind }
