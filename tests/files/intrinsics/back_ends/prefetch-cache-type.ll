; from: 14
; to 16: dropped prefetch-cache-type
; to 15: no prefetch-cache-type
declare void @llvm.prefetch.p0i8(i8*, i32, i32, i32)
define void @f(i8* %p) {
  call void @llvm.prefetch.p0i8(i8* %p, i32 0, i32 0, i32 2)
  ret void
}

; --- 16 ---
; LLVM 16 assembly
declare void @llvm.prefetch.p0i8(i8*, i32, i32, i32)

define void @f(i8* %p) {
  ret void
}
