; from: 22
; to nvvm-12.9: refused nvvm-unsupported-intrinsics
; to nvvm-13.5 --arch compute_100: no nvvm-unsupported-intrinsics
define ptr @f() {
  %address = call ptr @llvm.returnaddress(i32 0)
  ret ptr %address
}

; --- nvvm-12.9 ---
; refused: `llvm.returnaddress`, which this libNVVM cannot compile, in @f [nvvm-unsupported-intrinsics]
