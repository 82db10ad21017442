; from: 22
; to 17: rewritten oversized-atomics
; to 18: no oversized-atomics
target triple = "x86_64-unknown-linux-gnu"
define i128 @f(ptr %p) {
  %old = atomicrmw add ptr %p, i128 1 acq_rel, align 16
  ret i128 %old
}
define void @g(ptr %p) "target-cpu"="haswell" {
  store atomic i128 0, ptr %p release, align 16
  ret void
}

; --- 17 ---
; LLVM 17 assembly
target triple = "x86_64-unknown-linux-gnu"

define i128 @f(ptr %p) {
  %1 = alloca i128
  %2 = alloca i128
  %3 = alloca i128
  call void @__atomic_load(i64 16, ptr %p, ptr %1, i32 0)
  %4 = load i128, ptr %1
  br label %5

5:
  %old = phi i128 [ %4, %0 ], [ %8, %5 ]
  %6 = add i128 %old, 1
  store i128 %old, ptr %2
  store i128 %6, ptr %3
  %7 = call i8 @__atomic_compare_exchange(i64 16, ptr %p, ptr %2, ptr %3, i32 4, i32 2)
  %8 = load i128, ptr %2
  %9 = trunc i8 %7 to i1
  br i1 %9, label %10, label %5

10:
  ret i128 %old
}

define void @g(ptr %p) #0 {
  store atomic i128 0, ptr %p release, align 16
  ret void
}

declare void @__atomic_load(i64, ptr, ptr, i32) #1

declare i8 @__atomic_compare_exchange(i64, ptr, ptr, ptr, i32, i32) #1

attributes #0 = { "target-cpu"="haswell" }
attributes #1 = { nounwind }
