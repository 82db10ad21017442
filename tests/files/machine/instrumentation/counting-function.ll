; from: 5
; to 14: rewritten counting-function
; to 3.8: rewritten counting-function
; to 4: no counting-function
target triple = "x86_64-unknown-linux-gnu"
define void @f() "counting-function"="mcount" {
  ret void
}
