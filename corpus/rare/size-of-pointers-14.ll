; 3.5 has: call i64 @llvm.objectsize.i64.p0i8(
; 3.8 has: @llvm.objectsize.i64.p0p0i8
declare i64 @llvm.objectsize.i64.p0p0i8(i8**, i1, i1, i1)

define i64 @room(i8** %list) {
  %bytes = call i64 @llvm.objectsize.i64.p0p0i8(i8** %list, i1 false, i1 false, i1 false)
  ret i64 %bytes
}
