; from: 22
; to 18: rewritten await-suspend
; to 19: no await-suspend
declare ptr @wrapper(ptr, ptr)
define void @f(ptr %awaiter, ptr %h) {
  call void @llvm.coro.await.suspend.handle(ptr %awaiter, ptr %h, ptr @wrapper)
  ret void
}

; --- 18 ---
; LLVM 18 assembly
declare ptr @wrapper(ptr, ptr)

define void @f(ptr %awaiter, ptr %h) {
  %1 = call ptr @wrapper(ptr %awaiter, ptr %h) #0
  call void @llvm.coro.resume(ptr %1)
  ret void
}

declare void @llvm.coro.resume(ptr)

attributes #0 = { noinline }
