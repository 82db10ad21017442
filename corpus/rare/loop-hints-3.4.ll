; 3.4 has: "llvm.vectorizer.width"
; 7 has: "llvm.loop.vectorize.width", i32 8
; 22 has: "llvm.loop.interleave.count", i32 4
define void @spin() {
  br label %again
again:
  br label %again, !llvm.loop !0
}

!0 = metadata !{metadata !0, metadata !1, metadata !2}
!1 = metadata !{metadata !"llvm.vectorizer.width", i32 8}
!2 = metadata !{metadata !"llvm.vectorizer.unroll", i32 4}
