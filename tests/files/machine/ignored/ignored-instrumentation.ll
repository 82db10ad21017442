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
