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
