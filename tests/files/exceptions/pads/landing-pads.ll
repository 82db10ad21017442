; from: 22
; to 2.9: rewritten landing-pads
; to 3.0: no landing-pads
declare i32 @personality(...)
define void @f() personality ptr @personality {
  invoke void @f() to label %done unwind label %caught
done:
  ret void
caught:
  %pad = landingpad { ptr, i32 } cleanup catch ptr null
  resume { ptr, i32 } %pad
}

; --- 2.9 ---
; LLVM 2.9 assembly
declare i32 @personality(...)

define void @f() noinline {
  call void asm sideeffect "", ""()
  invoke void @f()
          to label %done unwind label %caught

done:
  ret void

caught:
  %1 = call i8* @llvm.eh.exception()
  %2 = call i32 (i8*, i8*, ...)* @llvm.eh.selector(i8* %1, i8* bitcast (i32 (...)* @personality to i8*), i8* null, i32 0)
  %3 = insertvalue { i8*, i32 } undef, i8* %1, 0
  %pad = insertvalue { i8*, i32 } %3, i32 %2, 1
  %4 = extractvalue { i8*, i32 } %pad, 0
  call void @_Unwind_Resume(i8* %4)
  unreachable
}

declare i8* @llvm.eh.exception()

declare i32 @llvm.eh.selector(i8*, i8*, ...)

declare void @_Unwind_Resume(i8*) noreturn
