; 22 has: call i64 (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.i64(i64 1, i32 16, ptr %code, i32 1, i64 %value)
define i64 @f(i8* %code, i64 %value) {
  %result = call i64 (i64, i32, i8*, i32, ...) @llvm.experimental.patchpoint.i64(i64 1, i32 16, i8* %code, i32 1, i64 %value)
  ret i64 %result
}
declare i64 @llvm.experimental.patchpoint.i64(i64, i32, i8*, i32, ...)
