; from: 22
; to 6: rewritten intrinsic-signatures
; to 16: no intrinsic-signatures
define i32 @f(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 8 %from, i64 16, i1 false)
  %r = call i32 @llvm.get.rounding()
  ret i32 %r
}

; --- 6 ---
; LLVM 6 assembly
define i32 @f(i8* %to, i8* %from) {
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %to, i8* %from, i64 16, i32 4, i1 false)
  %r = call i32 @llvm.flt.rounds()
  ret i32 %r
}

declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)

declare i32 @llvm.flt.rounds()
