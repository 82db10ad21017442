; 19 has: naked
; 20 refuses: a naked function that uses its arguments
; 22 refuses: an entry of "target-features" without
declare void @callee(i32) "target-features"="sse"

define void @entry(i32 %argument) naked {
  call void @callee(i32 %argument)
  unreachable
}
