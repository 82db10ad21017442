; from: 22
; to 17: rewritten i128-alignment
target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
@v = global [2 x i192] [i192 1, i192 2]
define i192 @f(i64 %i) {
  %p = getelementptr i192, ptr @v, i64 %i
  %x = load i192, ptr %p, align 16
  ret i192 %x
}

; --- 17 ---
; LLVM 17 assembly
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@v = global [2 x <{ i192, [8 x i8] }>] [<{ i192, [8 x i8] }> <{ i192 1, [8 x i8] zeroinitializer }>, <{ i192, [8 x i8] }> <{ i192 2, [8 x i8] zeroinitializer }>], align 16

define i192 @f(i64 %i) {
  %p = getelementptr <{ i192, [8 x i8] }>, ptr @v, i64 %i
  %x = load i192, ptr %p, align 16
  ret i192 %x
}
