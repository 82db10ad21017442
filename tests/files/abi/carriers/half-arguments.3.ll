; from: 14
; to 22: rewritten half-arguments
target triple = "x86_64-unknown-linux-gnu"
declare { half, i8 } @g()
declare i32 @handler(...)
define half @f() personality i32 (...)* @handler {
  %pair = invoke { half, i8 } @g() to label %done unwind label %failed
done:
  %x = extractvalue { half, i8 } %pair, 0
  ret half %x
failed:
  %e = landingpad { i8*, i32 } cleanup
  resume { i8*, i32 } %e
}
