; Intrinsics whose signatures have changed since.
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [6 x i8] c"%llx\0A\00"
declare i32 @printf(i8*, ...)

define void @show(i64 %value) {
  call i32 (i8*, ...) @printf(i8* getelementptr ([6 x i8], [6 x i8]* @format, i32 0, i32 0), i64 %value)
  ret void
}

declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i32, i1)
declare void @llvm.memmove.p0i8.p0i8.i32(i8*, i8*, i32, i32, i1)
declare void @llvm.lifetime.start(i64, i8*)
declare void @llvm.lifetime.end(i64, i8*)
declare i64 @llvm.objectsize.i64.p0i8(i8*, i1)
declare double @llvm.powi.f64(double, i32)
declare i32 @llvm.flt.rounds()

define void @show_size(i8* %unknown) {
  %size = call i64 @llvm.objectsize.i64.p0i8(i8* %unknown, i1 false)
  call void @show(i64 %size)
  ret void
}

define i32 @main() {
  %slot = alloca <2 x i64>
  %bytes = bitcast <2 x i64>* %slot to i8*
  call void @llvm.lifetime.start(i64 16, i8* %bytes)
  store <2 x i64> <i64 81985529216486895, i64 -2>, <2 x i64>* %slot
  %odd = getelementptr i8, i8* %bytes, i64 3
  call void @llvm.memmove.p0i8.p0i8.i32(i8* %odd, i8* %bytes, i32 9, i32 0, i1 false)
  call void @llvm.memset.p0i8.i64(i8* %bytes, i8 7, i64 2, i32 16, i1 true)
  %words = bitcast i8* %bytes to i64*
  %word = load i64, i64* %words
  call void @show(i64 %word)
  call void @show_size(i8* %bytes)
  call void @llvm.lifetime.end(i64 16, i8* %bytes)
  %power = call double @llvm.powi.f64(double -2.0, i32 -3)
  %power.bits = bitcast double %power to i64
  call void @show(i64 %power.bits)
  %mode = call i32 @llvm.flt.rounds()
  %mode.wide = zext i32 %mode to i64
  call void @show(i64 %mode.wide)
  ret i32 0
}
