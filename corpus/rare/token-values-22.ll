; No memory holds a token, but these instructions take or give one.
; 22 has: landingpad token
; 14 has: freeze token %caught
; 7 lacks: alloca

declare void @callee()
declare i32 @personality(...)

define void @caller() personality ptr @personality {
  invoke void @callee() to label %done unwind label %pad
pad:
  %caught = landingpad token cleanup
  %frozen = freeze token %caught
  br label %done
done:
  ret void
}
