; from: 22
; to 4: rewritten unknown-size-of-null
; to 5: no unknown-size-of-null
define i64 @f(ptr %a) {
  %r = call i64 @llvm.objectsize.i64.p0(ptr %a, i1 false, i1 true, i1 false)
  ret i64 %r
}
define i64 @of_variable() {
  %buffer = alloca [16 x i8]
  %r = call i64 @llvm.objectsize.i64.p0(ptr %buffer, i1 false, i1 true, i1 false)
  ret i64 %r
}

; --- 4 ---
; LLVM 4 assembly
define i64 @f(i8* %a) {
  %1 = call i64 @llvm.objectsize.i64.p0i8(i8* %a, i1 false)
  %2 = icmp eq i8* %a, null
  %r = select i1 %2, i64 -1, i64 %1
  ret i64 %r
}

define i64 @of_variable() {
  %buffer = alloca [16 x i8], align 1
  ret i64 16
}

declare i64 @llvm.objectsize.i64.p0i8(i8*, i1)
