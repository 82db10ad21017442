; from: 22
; to 7: refused dynamic-object-sizes
; to 7 --allow dynamic-object-sizes: dropped dynamic-object-sizes
; to 9: no dynamic-object-sizes
define i64 @f(ptr %a) {
  %r = call i64 @llvm.objectsize.i64.p0(ptr %a, i1 false, i1 true, i1 true)
  ret i64 %r
}

; --- 7 ---
; refused: an object's size that is computed at run time in @f [dynamic-object-sizes]

; --- 7 --allow dynamic-object-sizes ---
; LLVM 7 assembly
define i64 @f(i8* %a) {
  %r = call i64 @llvm.objectsize.i64.p0i8(i8* %a, i1 false, i1 true)
  ret i64 %r
}

declare i64 @llvm.objectsize.i64.p0i8(i8*, i1, i1)
