; from: 14
; to 15: rewritten unmarked-coroutines
; to 13: no unmarked-coroutines
declare token @llvm.coro.id(i32, i8*, i8*, i8*)
define void @f() {
  %id = call token @llvm.coro.id(i32 0, i8* null, i8* null, i8* null)
  ret void
}

; --- 15 ---
; LLVM 15 assembly
declare token @llvm.coro.id(i32, i8*, i8*, i8*)

define void @f() #0 {
  %id = call token @llvm.coro.id(i32 0, i8* null, i8* null, i8* null)
  ret void
}

attributes #0 = { presplitcoroutine }
