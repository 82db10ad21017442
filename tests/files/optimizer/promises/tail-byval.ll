; from: 22
; to 6: dropped tail-byval
; to 7: no tail-byval
declare void @g(ptr byval(i64))
define void @f() {
  %v = alloca i64
  store i64 1, ptr %v
  tail call void @g(ptr byval(i64) %v)
  ret void
}

; --- 6 ---
; LLVM 6 assembly
declare void @g(i64* byval)

define void @f() {
  %v = alloca i64, align 8
  store i64 1, i64* %v, align 4
  call void @g(i64* byval %v)
  ret void
}
