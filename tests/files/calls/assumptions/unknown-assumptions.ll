; from: 22
; to 14: dropped unknown-assumptions
; to 22: no unknown-assumptions
define void @f(ptr %p, ptr %r) {
  call void @llvm.assume(i1 true) [ "separate_storage"(ptr %p, ptr %r), "nonnull"(ptr %p) ]
  ret void
}

; --- 14 ---
; LLVM 14 assembly
define void @f(i8* %p, i8* %r) {
  call void @llvm.assume(i1 true) [ "nonnull"(i8* %p) ]
  ret void
}

declare void @llvm.assume(i1)
