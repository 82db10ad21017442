define i32 @larger(ptr %p, i32 %x) {
  %y = load i32, ptr %p, align 4
  %max = call i32 @llvm.smax.i32(i32 %x, i32 %y)
  ret i32 %max
}
