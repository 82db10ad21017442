; from: 7
; to 3.5: encoded bare-metadata-arguments
; to 3.6: no bare-metadata-arguments
define void @f(i32 %x) {
  call void @llvm.foo(metadata i32 %x)
  ret void
}
declare void @llvm.foo(metadata)

; --- 3.5 ---
; LLVM 3.5 assembly
define void @f(i32 %x) {
  call void @llvm.foo(metadata !{i32 %x})
  ret void
}

declare void @llvm.foo(metadata)
