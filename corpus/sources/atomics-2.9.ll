; Atomic operations as intrinsics. Prints what each one found in memory.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

@format = private unnamed_addr constant [22 x i8] c"%d %d %d %d %d %d %d\0A\00"
@cell = global i32 5, align 4

declare i32 @printf(i8*, ...) nounwind
declare i32 @llvm.atomic.load.add.i32.p0i32(i32* nocapture, i32) nounwind
declare i32 @llvm.atomic.load.max.i32.p0i32(i32* nocapture, i32) nounwind
declare i32 @llvm.atomic.load.umax.i32.p0i32(i32* nocapture, i32) nounwind
declare i32 @llvm.atomic.swap.i32.p0i32(i32* nocapture, i32) nounwind
declare i32 @llvm.atomic.cmp.swap.i32.p0i32(i32* nocapture, i32, i32) nounwind
declare void @llvm.memory.barrier(i1, i1, i1, i1, i1) nounwind

define i32 @main() nounwind {
entry:
  store i32 6, i32* @cell, align 4
  %added = call i32 @llvm.atomic.load.add.i32.p0i32(i32* @cell, i32 3)
  %swapped = call i32 @llvm.atomic.swap.i32.p0i32(i32* @cell, i32 20)
  %missed = call i32 @llvm.atomic.cmp.swap.i32.p0i32(i32* @cell, i32 1, i32 2)
  %hit = call i32 @llvm.atomic.cmp.swap.i32.p0i32(i32* @cell, i32 20, i32 30)
  %signed = call i32 @llvm.atomic.load.max.i32.p0i32(i32* @cell, i32 -4)
  %unsigned = call i32 @llvm.atomic.load.umax.i32.p0i32(i32* @cell, i32 -4)
  call void @llvm.memory.barrier(i1 true, i1 true, i1 true, i1 true, i1 false)
  %last = load i32* @cell, align 4
  %length = call i32 (i8*, ...)* @printf(i8* getelementptr inbounds ([22 x i8]* @format, i32 0, i32 0),
      i32 %added, i32 %swapped, i32 %missed, i32 %hit, i32 %signed, i32 %unsigned, i32 %last)
  ret i32 0
}
