; from: 22
; to 10: dropped assume-bundles
; to 11: no assume-bundles
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  ret void
}

; --- 10 ---
; LLVM 10 assembly
define void @f(i8* %p) {
  call void @llvm.assume(i1 true)
  ret void
}

declare void @llvm.assume(i1)
