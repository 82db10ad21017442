; from: 22
; to 16: dropped poison-load-metadata
; to 17: no poison-load-metadata
define void @f(ptr %p) {
  %maybe = load ptr, ptr %p, !nonnull !0
  %surely = load ptr, ptr %p, !nonnull !0, !noundef !0
  ret void
}
!0 = !{}

; --- 16 ---
; LLVM 16 assembly
define void @f(ptr %p) {
  %maybe = load ptr, ptr %p, align 8
  %surely = load ptr, ptr %p, align 8, !nonnull !0, !noundef !0
  ret void
}

!0 = !{}
