; from: 22
; to 2.9: rewritten inlined-handlers
; to 3.0: no inlined-handlers
declare void @g()
declare i32 @personality(...)
define void @f() alwaysinline personality ptr @personality {
  invoke void @g() to label %done unwind label %pad
done:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

; --- 2.9 ---
; LLVM 2.9 assembly
declare void @g()

declare i32 @personality(...)

define void @f() noinline {
  invoke void @g()
          to label %done unwind label %pad

done:
  ret void

pad:
  %1 = call i8* @llvm.eh.exception()
  %2 = call i32 (i8*, i8*, ...)* @llvm.eh.selector(i8* %1, i8* bitcast (i32 (...)* @personality to i8*), i32 0)
  %3 = insertvalue { i8*, i32 } undef, i8* %1, 0
  %e = insertvalue { i8*, i32 } %3, i32 %2, 1
  %4 = extractvalue { i8*, i32 } %e, 0
  call void @_Unwind_Resume(i8* %4)
  unreachable
}

declare i8* @llvm.eh.exception()

declare i32 @llvm.eh.selector(i8*, i8*, ...)

declare void @_Unwind_Resume(i8*) noreturn
