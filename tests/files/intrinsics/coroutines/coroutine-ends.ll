; from: 18
; to 22: rewritten coroutine-ends
; to 21: no coroutine-ends
declare i1 @llvm.coro.end(ptr, i1, token)
define i1 @f(ptr %h) {
  %resumed = call i1 @llvm.coro.end(ptr %h, i1 false, token none)
  ret i1 %resumed
}

; --- 22 ---
; LLVM 22 assembly
define i1 @f(ptr %h) {
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  %1 = call i1 @llvm.coro.is_in_ramp()
  %resumed = xor i1 %1, true
  ret i1 %resumed
}

declare void @llvm.coro.end(ptr, i1, token)

declare i1 @llvm.coro.is_in_ramp()
