; from: 2.9
; to 7: rewritten invokes-without-pads
; to 2.9: no invokes-without-pads
declare i8* @llvm.eh.exception()
declare i32 @llvm.eh.selector(i8*, i8*, ...)
declare i32 @personality(...)
define i32 @f() {
  %r = invoke i32 @f() to label %done unwind label %caught
done:
  ret i32 %r
caught:
  %e = call i8* @llvm.eh.exception()
  %s = call i32 (i8*, i8*, ...)* @llvm.eh.selector(i8* %e, i8* bitcast (i32 (...)* @personality to i8*), i8* null)
  ret i32 %s
}
