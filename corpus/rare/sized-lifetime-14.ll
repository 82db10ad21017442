; The name is the one that a summary of the module will have for the declaration.
; 22 has: @llvm.lifetime.start.p0(
; 22 lacks: p0i8
declare void @llvm.lifetime.start.p0i8(i64, i8*)

define void @mark() {
  %slot = alloca i8
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %slot)
  ret void
}
