; from: 2.9
; to 7: rewritten invokes-without-pads
; to 2.9: no invokes-without-pads
declare i8* @llvm.eh.exception()
declare i32 @llvm.eh.selector(i8*, i8*, ...)
declare i32 @personality(...)
define i32 @f() {
  %r = invoke i32 @f() to label %done unwind label %caught
done:
  ret i32 %r
caught:
  %e = call i8* @llvm.eh.exception()
  %s = call i32 (i8*, i8*, ...)* @llvm.eh.selector(i8* %e, i8* bitcast (i32 (...)* @personality to i8*), i8* null)
  ret i32 %s
}

; --- 7 ---
; LLVM 7 assembly
declare i32 @personality(...)

define i32 @f() #0 personality i8* bitcast (i32 (...)* @personality to i8*) {
  %1 = alloca i8*
  %2 = alloca i32
  %r = invoke i32 @f()
          to label %done unwind label %3

; <label>:3:
  %4 = landingpad { i8*, i32 }
          catch i8* null
  %5 = extractvalue { i8*, i32 } %4, 0
  store i8* %5, i8** %1
  %6 = extractvalue { i8*, i32 } %4, 1
  store i32 %6, i32* %2
  br label %caught

done:
  ret i32 %r

caught:
  %e = load i8*, i8** %1
  %s = load i32, i32* %2
  ret i32 %s
}

attributes #0 = { noinline }
