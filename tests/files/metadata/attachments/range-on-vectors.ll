; from: 22
; to 16: dropped range-on-vectors
; to 17: no range-on-vectors
define <2 x i32> @f(ptr %p) {
  %v = load <2 x i32>, ptr %p, !range !0, !noundef !1
  ret <2 x i32> %v
}
!0 = !{i32 0, i32 4}
!1 = !{}

; --- 16 ---
; LLVM 16 assembly
define <2 x i32> @f(ptr %p) {
  %v = load <2 x i32>, ptr %p, align 8, !noundef !0
  ret <2 x i32> %v
}

!0 = !{}
