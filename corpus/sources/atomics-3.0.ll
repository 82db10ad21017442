; Atomic operations as instructions. Prints what each one found in memory.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

@format = private unnamed_addr constant [22 x i8] c"%d %d %d %d %d %d %d\0A\00"
@cell = global i32 5, align 4

declare i32 @printf(i8*, ...) nounwind

define i32 @main() nounwind {
entry:
  store atomic i32 6, i32* @cell release, align 4
  %added = atomicrmw add i32* @cell, i32 3 monotonic
  %swapped = atomicrmw volatile xchg i32* @cell, i32 20 acquire
  %missed = cmpxchg i32* @cell, i32 1, i32 2 seq_cst
  %hit = cmpxchg i32* @cell, i32 20, i32 30 acq_rel
  %signed = atomicrmw max i32* @cell, i32 -4 release
  %unsigned = atomicrmw umax i32* @cell, i32 -4 singlethread seq_cst
  fence seq_cst
  %last = load atomic i32* @cell acquire, align 4
  %length = call i32 (i8*, ...)* @printf(i8* getelementptr inbounds ([22 x i8]* @format, i32 0, i32 0),
      i32 %added, i32 %swapped, i32 %missed, i32 %hit, i32 %signed, i32 %unsigned, i32 %last)
  ret i32 0
}
