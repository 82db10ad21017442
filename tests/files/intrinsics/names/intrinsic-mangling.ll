; from: 22
; to 14: encoded intrinsic-mangling
; to 18: no intrinsic-mangling
define void @f(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
  ret void
}

; --- 14 ---
; LLVM 14 assembly
define void @f(i8* %p) {
  call void @llvm.memset.p0i8.i64(i8* %p, i8 0, i64 4, i1 false)
  ret void
}

declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
