; 22 has: declare void @llvm.memcpy.
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
