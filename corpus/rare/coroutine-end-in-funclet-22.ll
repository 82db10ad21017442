; 18 has: call i1 @llvm.coro.end(ptr null, i1 true, token none) [ "funclet"(token %pad) ]
; 14 has: call i1 @llvm.coro.end(i8* null, i1 true) [ "funclet"(token %pad) ]
define void @f() presplitcoroutine personality ptr @__CxxFrameHandler3 {
  invoke void @f() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call void @llvm.coro.end(ptr null, i1 true, token none) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}
declare i32 @__CxxFrameHandler3(...)
