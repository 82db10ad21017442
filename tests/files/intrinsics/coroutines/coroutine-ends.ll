; from: 18
; to 22: rewritten coroutine-ends
; to 21: no coroutine-ends
declare i1 @llvm.coro.end(ptr, i1, token)
define i1 @f(ptr %h) {
  %resumed = call i1 @llvm.coro.end(ptr %h, i1 false, token none)
  ret i1 %resumed
}
