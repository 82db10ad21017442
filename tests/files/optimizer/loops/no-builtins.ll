; from: 22
; to 9: rewritten no-builtins
; to 10: no no-builtins
target triple = "x86_64-unknown-linux-gnu"
define void @clear(ptr %start, ptr %end) mustprogress "no-builtins" {
entry:
  br label %again
again:
  %p = phi ptr [%start, %entry], [%next, %again]
  store i8 0, ptr %p
  %next = getelementptr i8, ptr %p, i64 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %again, label %done
done:
  ret void
}
