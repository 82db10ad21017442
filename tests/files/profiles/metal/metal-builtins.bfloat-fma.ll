; from: 22
; to metal: refused metal-builtins
target triple = "air64-apple-macosx15.0.0"
define bfloat @f(bfloat %b) {
  %fused = call bfloat @llvm.fma.bf16(bfloat %b, bfloat %b, bfloat %b)
  ret bfloat %fused
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}

; --- metal ---
; refused: `llvm.fma` in @f [metal-builtins]
