; 18 refuses: an `invoke` inside a funclet that does not name it
; 19 has: invoke void @llvm.seh.scope.end()
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @llvm.seh.scope.begin() to label %done unwind label %outer
outer:
  %first = cleanuppad within none []
  invoke void @llvm.seh.scope.end() to label %leave unwind label %inner
inner:
  %second = cleanuppad within %first []
  cleanupret from %second unwind to caller
leave:
  cleanupret from %first unwind to caller
done:
  ret void
}
declare i32 @__CxxFrameHandler3(...)
