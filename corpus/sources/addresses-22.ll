; Vectors of pointers, which 3.2 has only to numbers, and addresses of blocks that have no name.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [6 x i8] c"%llx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

%pair = type { i32, i64 }

@pairs = global [2 x %pair] [%pair { i32 1, i64 2 }, %pair { i32 3, i64 4 }]
@targets = constant [2 x ptr] [ptr blockaddress(@choose, %4), ptr blockaddress(@choose, %5)]

; No global mentions this struct before the type of this function does.
%small = type { i8 }
declare void @by_value(%small)

define i64 @choose(i64 %0) {
  %2 = getelementptr ptr, ptr @targets, i64 %0
  %3 = load ptr, ptr %2
  indirectbr ptr %3, [label %4, label %5]
4:
  ret i64 10
5:
  ret i64 20
}

define i32 @main() {
  %both = getelementptr %pair, ptr @pairs, <2 x i64> <i64 1, i64 0>
  %fields = getelementptr %pair, <2 x ptr> %both, i64 0, i32 1
  %changed = insertelement <2 x ptr> %fields, ptr @pairs, i32 1
  %field = extractelement <2 x ptr> %changed, i32 0
  %value = load i64, ptr %field
  call void @show(i64 %value)
  %numbers = ptrtoint <2 x ptr> %changed to <2 x i64>
  %high = extractelement <2 x i64> %numbers, i32 0
  %low = extractelement <2 x i64> %numbers, i32 1
  %distance = sub i64 %high, %low
  call void @show(i64 %distance)
  %chosen = call i64 @choose(i64 1)
  call void @show(i64 %chosen)
  ret i32 0
}
