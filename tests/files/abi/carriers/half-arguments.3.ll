; from: 14
; to 22: rewritten half-arguments
target triple = "x86_64-unknown-linux-gnu"
declare { half, i8 } @g()
declare i32 @handler(...)
define half @f() personality i32 (...)* @handler {
  %pair = invoke { half, i8 } @g() to label %done unwind label %failed
done:
  %x = extractvalue { half, i8 } %pair, 0
  ret half %x
failed:
  %e = landingpad { i8*, i32 } cleanup
  resume { i8*, i32 } %e
}

; --- 22 ---
; LLVM 22 assembly
target triple = "x86_64-unknown-linux-gnu"

declare { i16, i8 } @g()

declare i32 @handler(...)

define i16 @f() personality ptr @handler {
  %1 = invoke { i16, i8 } @g()
          to label %2 unwind label %failed

2:
  %3 = extractvalue { i16, i8 } %1, 0
  %4 = bitcast i16 %3 to half
  %5 = extractvalue { i16, i8 } %1, 1
  %6 = insertvalue { half, i8 } undef, half %4, 0
  %pair = insertvalue { half, i8 } %6, i8 %5, 1
  br label %done

done:
  %x = extractvalue { half, i8 } %pair, 0
  %7 = bitcast half %x to i16
  ret i16 %7

failed:
  %e = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %e
}
