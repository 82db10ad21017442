; from: 22
; to 14: dropped unknown-assumptions
; to 22: no unknown-assumptions
define void @f(ptr %p, ptr %r) {
  call void @llvm.assume(i1 true) [ "separate_storage"(ptr %p, ptr %r), "nonnull"(ptr %p) ]
  ret void
}
