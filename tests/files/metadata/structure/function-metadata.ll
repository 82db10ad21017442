; from: 22
; to 3.8: encoded function-metadata
; to 4: no function-metadata
define i32 @f(i32 %x) {
  call void @llvm.foo(metadata i32 1)
  ret i32 %x
}
declare void @llvm.foo(metadata)
