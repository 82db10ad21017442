; from: 22
; to nvvm-12.9: rewritten nvvm-signatures
target triple = "nvptx64-nvidia-cuda"
declare { i24, i8 } @g(i48)
define half @f(i48 %x, half %h) {
  %r = call { i24, i8 } @g(i48 %x)
  ret half %h
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare { i32, i8 } @g(i64)

define i16 @f(i64 %x, half %h) {
  %1 = trunc i64 %x to i48
  %2 = zext i48 %1 to i64
  %3 = call { i32, i8 } @g(i64 %2)
  %4 = extractvalue { i32, i8 } %3, 0
  %5 = trunc i32 %4 to i24
  %6 = extractvalue { i32, i8 } %3, 1
  %7 = insertvalue { i24, i8 } undef, i24 %5, 0
  %r = insertvalue { i24, i8 } %7, i8 %6, 1
  %8 = bitcast half %h to i16
  ret i16 %8
}

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
