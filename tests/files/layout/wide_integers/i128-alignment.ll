; from: 22
; to 17: rewritten i128-alignment
; to 18: no i128-alignment
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@g = global { i8, i128 } { i8 1, i128 2 }
define ptr @f(ptr %p) {
  %field = getelementptr { i8, i128 }, ptr %p, i32 0, i32 1
  ret ptr %field
}

; --- 17 ---
; LLVM 17 assembly
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = global <{ i8, [15 x i8], i128 }> <{ i8 1, [15 x i8] zeroinitializer, i128 2 }>, align 16

define ptr @f(ptr %p) {
  %field = getelementptr <{ i8, [15 x i8], i128 }>, ptr %p, i32 0, i32 2
  ret ptr %field
}
