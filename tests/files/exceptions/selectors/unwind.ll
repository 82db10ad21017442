; from: 2.9
; to 3.1: rewritten unwind
; to 3.0: no unwind
define void @f() {
  invoke void @f() to label %done unwind label %caught
done:
  ret void
caught:
  unwind
}

; --- 3.1 ---
; LLVM 3.1 assembly
define void @f() noinline {
  %1 = alloca i8*
  %2 = alloca i32
  invoke void @f()
          to label %done unwind label %3

; <label>:3:
  %4 = landingpad { i8*, i32 } personality i32 (...)* @__gcc_personality_v0
          cleanup
  %5 = extractvalue { i8*, i32 } %4, 0
  store i8* %5, i8** %1
  %6 = extractvalue { i8*, i32 } %4, 1
  store i32 %6, i32* %2
  br label %caught

done:
  ret void

caught:
  %7 = load i8** %1
  call void @_Unwind_Resume(i8* %7)
  unreachable
}

declare i32 @__gcc_personality_v0(...)

declare void @_Unwind_Resume(i8*) noreturn
