; from: 7
; to 18: rewritten i128-alignment
target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
@v = global i192 258
define i128 @f(i128* %p) {
  %x = load i128, i128* %p
  ret i128 %x
}
