; from: 22
; to 10: dropped assume-bundles
; to 11: no assume-bundles
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  ret void
}
