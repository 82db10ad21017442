; from: 22
; to nvvm-12.9: refused nvvm-unsupported-intrinsics
; to nvvm-13.5 --arch compute_100: no nvvm-unsupported-intrinsics
define void @f() {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  ret void
}

; --- nvvm-12.9 ---
; refused: `llvm.nvvm.wgmma.fence.sync.aligned`, which this libNVVM cannot compile, in @f [nvvm-unsupported-intrinsics]
