; from: 14
; to 18: rewritten aligned-i128-results
target triple = "i686-unknown-linux-gnu"
define i128 @f() {
  %r = call i128 @f()
  ret i128 %r
}

; --- 18 ---
; LLVM 18 assembly
target triple = "i686-unknown-linux-gnu"

define { i32, i32, i32, i32 } @f() {
  %1 = call { i32, i32, i32, i32 } @f()
  %2 = extractvalue { i32, i32, i32, i32 } %1, 0
  %3 = extractvalue { i32, i32, i32, i32 } %1, 1
  %4 = extractvalue { i32, i32, i32, i32 } %1, 2
  %5 = extractvalue { i32, i32, i32, i32 } %1, 3
  %6 = insertelement <4 x i32> undef, i32 %2, i32 0
  %7 = insertelement <4 x i32> %6, i32 %3, i32 1
  %8 = insertelement <4 x i32> %7, i32 %4, i32 2
  %9 = insertelement <4 x i32> %8, i32 %5, i32 3
  %r = bitcast <4 x i32> %9 to i128
  %10 = bitcast i128 %r to <4 x i32>
  %11 = extractelement <4 x i32> %10, i32 0
  %12 = extractelement <4 x i32> %10, i32 1
  %13 = extractelement <4 x i32> %10, i32 2
  %14 = extractelement <4 x i32> %10, i32 3
  %15 = insertvalue { i32, i32, i32, i32 } undef, i32 %11, 0
  %16 = insertvalue { i32, i32, i32, i32 } %15, i32 %12, 1
  %17 = insertvalue { i32, i32, i32, i32 } %16, i32 %13, 2
  %18 = insertvalue { i32, i32, i32, i32 } %17, i32 %14, 3
  ret { i32, i32, i32, i32 } %18
}
