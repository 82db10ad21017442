; Two coroutines that have yet to be split. One hands over to the other, which then throws through its end.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@_ZTIi = external constant ptr
declare i32 @putchar(i32)
declare ptr @malloc(i64)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @__gxx_personality_v0(...)

define void @announce(ptr %awaiter, ptr %handle) {
  call i32 @putchar(i32 118) ; v
  ret void
}

define i1 @decline(ptr %awaiter, ptr %handle) {
  call i32 @putchar(i32 98) ; b
  ret i1 false
}

define ptr @hand_over(ptr %awaiter, ptr %handle) {
  call i32 @putchar(i32 104) ; h
  ret ptr %awaiter
}

define void @throw() noinline {
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
}

; Throws at once, or else when it is resumed. Only in the first case is it still in its ramp.
define ptr @thrower(i1 %at_once) presplitcoroutine personality ptr @__gxx_personality_v0 {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br i1 %at_once, label %resumed, label %wait
wait:
  %saved = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.void(ptr null, ptr %handle, ptr @announce)
  %how = call i8 @llvm.coro.suspend(token %saved, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resumed ]
resumed:
  invoke void @throw() to label %leave unwind label %cleanup
cleanup:
  %thrown = landingpad { ptr, i32 } cleanup
  call void @llvm.coro.end(ptr null, i1 true, token none)
  %in_ramp = call i1 @llvm.coro.is_in_ramp()
  %letter = select i1 %in_ramp, i32 82, i32 67 ; R or C
  call i32 @putchar(i32 %letter)
  resume { ptr, i32 } %thrown
leave:
  call void @llvm.coro.end(ptr null, i1 false, token none)
  ret ptr %handle
}

define ptr @relay(ptr %next) presplitcoroutine personality ptr @__gxx_personality_v0 {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %first = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %first, label %leave [ i8 0, label %ask ]
ask:
  %stays = call i1 @llvm.coro.await.suspend.bool(ptr null, ptr %handle, ptr @decline)
  br i1 %stays, label %leave, label %transfer
transfer:
  %saved = call token @llvm.coro.save(ptr null)
  invoke void @llvm.coro.await.suspend.handle(ptr %next, ptr %handle, ptr @hand_over) to label %wait unwind label %failed
wait:
  %second = call i8 @llvm.coro.suspend(token %saved, i1 false)
  br label %leave
failed:
  %thrown = landingpad { ptr, i32 } cleanup
  call i32 @putchar(i32 33) ; !
  resume { ptr, i32 } %thrown
leave:
  call void @llvm.coro.end(ptr null, i1 false, token none)
  ret ptr %handle
}

define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke ptr @thrower(i1 true) to label %wrong unwind label %caught
caught:
  %first = landingpad { ptr, i32 } catch ptr null
  %waiting = call ptr @thrower(i1 false)
  %relay = call ptr @relay(ptr %waiting)
  invoke void @llvm.coro.resume(ptr %relay) to label %wrong unwind label %done
done:
  %second = landingpad { ptr, i32 } catch ptr null
  ret i32 0
wrong:
  ret i32 1
}
