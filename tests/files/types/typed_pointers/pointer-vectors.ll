; from: 22
; to 3.2: rewritten pointer-vectors
; to 3.3: no pointer-vectors
define ptr @f(<2 x ptr> %v) {
  %next = getelementptr i32, <2 x ptr> %v, <2 x i32> <i32 1, i32 2>
  %p = extractelement <2 x ptr> %next, i32 1
  ret ptr %p
}

; --- 3.2 ---
; LLVM 3.2 assembly
define i8* @f(<2 x i64> %v) {
  %1 = bitcast <2 x i64> %v to <2 x i64>
  %2 = extractelement <2 x i64> %1, i32 0
  %3 = inttoptr i64 %2 to i32*
  %4 = getelementptr i32* %3, i32 1
  %5 = ptrtoint i32* %4 to i64
  %6 = bitcast <2 x i64> %v to <2 x i64>
  %7 = extractelement <2 x i64> %6, i32 1
  %8 = inttoptr i64 %7 to i32*
  %9 = getelementptr i32* %8, i32 2
  %10 = ptrtoint i32* %9 to i64
  %11 = insertelement <2 x i64> undef, i64 %5, i32 0
  %12 = insertelement <2 x i64> %11, i64 %10, i32 1
  %next = bitcast <2 x i64> %12 to <2 x i64>
  %13 = bitcast <2 x i64> %next to <2 x i64>
  %14 = extractelement <2 x i64> %13, i32 1
  %p = inttoptr i64 %14 to i8*
  ret i8* %p
}
