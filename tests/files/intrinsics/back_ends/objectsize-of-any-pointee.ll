; from: 14
; to 3.5: rewritten objectsize-of-any-pointee
; to 3.6: no objectsize-of-any-pointee
declare i64 @llvm.objectsize.i64.p0p0i8(i8**, i1, i1, i1)
define i64 @f(i8** %p) {
  %r = call i64 @llvm.objectsize.i64.p0p0i8(i8** %p, i1 false, i1 false, i1 false)
  ret i64 %r
}

; --- 3.5 ---
; LLVM 3.5 assembly
define i64 @f(i8** %p) {
  %1 = bitcast i8** %p to i8*
  %r = call i64 @llvm.objectsize.i64.p0i8(i8* %1, i1 false)
  ret i64 %r
}

declare i64 @llvm.objectsize.i64.p0i8(i8*, i1)
