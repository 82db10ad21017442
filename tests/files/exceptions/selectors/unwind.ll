; from: 2.9
; to 3.1: rewritten unwind
; to 3.0: no unwind
define void @f() {
  invoke void @f() to label %done unwind label %caught
done:
  ret void
caught:
  unwind
}
