; Intrinsics of x86 that older releases have in other forms, or not at all.
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [6 x i8] c"%llx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %number) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %number)
  ret void
}

define void @addcarry(i8 %carry, i64 %a, i64 %b) noinline {
  %both = call { i8, i64 } @llvm.x86.addcarry.64(i8 %carry, i64 %a, i64 %b)
  %flag = extractvalue { i8, i64 } %both, 0
  %result = extractvalue { i8, i64 } %both, 1
  %wide = zext i8 %flag to i64
  call void @show(i64 %wide)
  call void @show(i64 %result)
  ret void
}

define void @subborrow(i8 %carry, i64 %a, i64 %b) noinline {
  %both = call { i8, i64 } @llvm.x86.subborrow.64(i8 %carry, i64 %a, i64 %b)
  %flag = extractvalue { i8, i64 } %both, 0
  %result = extractvalue { i8, i64 } %both, 1
  %wide = zext i8 %flag to i64
  call void @show(i64 %wide)
  call void @show(i64 %result)
  ret void
}

define i32 @main() {
  call void @addcarry(i8 0, i64 -1, i64 5)
  call void @addcarry(i8 7, i64 -1, i64 0)
  call void @addcarry(i8 1, i64 2, i64 3)
  call void @subborrow(i8 0, i64 5, i64 5)
  call void @subborrow(i8 2, i64 5, i64 5)
  call void @subborrow(i8 1, i64 0, i64 -1)
  %mean = call <8 x i16> @llvm.x86.sse2.pavg.w(<8 x i16> <i16 -1, i16 0, i16 -1, i16 2, i16 0, i16 0, i16 0, i16 0>, <8 x i16> <i16 -1, i16 1, i16 0, i16 4, i16 0, i16 0, i16 0, i16 0>)
  %halves = bitcast <8 x i16> %mean to <2 x i64>
  %low = extractelement <2 x i64> %halves, i32 0
  call void @show(i64 %low)
  %self = call ptr @llvm.thread.pointer.p0()
  %first = load ptr, ptr %self
  %points_to_itself = icmp eq ptr %self, %first
  %truth = zext i1 %points_to_itself to i64
  call void @show(i64 %truth)
  ret i32 0
}
