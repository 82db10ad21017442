; from: 22
; to 2.9: rewritten inlined-handlers
; to 3.0: no inlined-handlers
declare void @g()
declare i32 @personality(...)
define void @f() alwaysinline personality ptr @personality {
  invoke void @g() to label %done unwind label %pad
done:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
