; from: 22
; to 10: rewritten partial-elements
; to 11: no partial-elements
define void @f(ptr %p) {
  call void @llvm.memset.element.unordered.atomic.p0.i32(ptr align 4 %p, i8 0, i32 6, i32 4)
  ret void
}
