; malloc fails here, and so sets errno to ENOMEM. From LLVM 12 on, the optimizer takes it that malloc writes no memory
; that the program can see, and prints the 0 that was stored before the call.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [10 x i8] c"errno %d\0A\00"
@block = global ptr null

declare ptr @malloc(i64)
declare ptr @__errno_location() nounwind memory(none)
declare i32 @printf(ptr, ...)

define i32 @main() {
  %errno = call ptr @__errno_location()
  store i32 0, ptr %errno
  %block = call ptr @malloc(i64 4611686018427387904)
  %code = load i32, ptr %errno
  store ptr %block, ptr @block
  call i32 (ptr, ...) @printf(ptr @format, i32 %code)
  ret i32 0
}
