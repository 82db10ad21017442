; from: 14
; to 18: rewritten computed-initializers
; to 14: no computed-initializers
@g = global i64 udiv (i64 ptrtoint (i64* @g to i64), i64 3)

; --- 18 ---
; LLVM 18 assembly
@g = global i64 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr @bcshift.initialize.1, ptr null }]

define internal void @bcshift.initialize.1() {
  %constexpr = udiv i64 ptrtoint (ptr @g to i64), 3
  store i64 %constexpr, ptr @g, align 1
  ret void
}
