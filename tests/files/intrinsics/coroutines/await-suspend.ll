; from: 22
; to 18: rewritten await-suspend
; to 19: no await-suspend
declare ptr @wrapper(ptr, ptr)
define void @f(ptr %awaiter, ptr %h) {
  call void @llvm.coro.await.suspend.handle(ptr %awaiter, ptr %h, ptr @wrapper)
  ret void
}
