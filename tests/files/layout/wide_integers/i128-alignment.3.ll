; from: 7
; to 18: rewritten i128-alignment
target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
@v = global i192 258
define i128 @f(i128* %p) {
  %x = load i128, i128* %p
  ret i128 %x
}

; --- 18 ---
; LLVM 18 assembly
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@v = global [24 x i8] [i8 2, i8 1, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0], align 8

define i128 @f(ptr %p) {
  %x = load i128, ptr %p, align 8
  ret i128 %x
}
