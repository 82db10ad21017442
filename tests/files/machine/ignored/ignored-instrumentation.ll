; from: 22
; to 9: refused ignored-instrumentation
; to 9 --allow ignored-instrumentation: dropped ignored-instrumentation
; to 10: no ignored-instrumentation
target triple = "x86_64-unknown-linux-gnu"
define void @f() "patchable-function-entry"="5" {
  ret void
}
define void @g() "patchable-function-entry"="0" {
  ret void
}

; --- 9 ---
; refused: the attribute "patchable-function-entry" in @f needs LLVM 10 [ignored-instrumentation]

; --- 9 --allow ignored-instrumentation ---
; LLVM 9 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
  ret void
}

define void @g() #0 {
  ret void
}

attributes #0 = { "patchable-function-entry"="0" }
