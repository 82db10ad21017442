; from: 22
; to spir-1.2: refused spir-intrinsics
target triple = "spir64"
define spir_func void @f() {
  call void @llvm.trap()
  unreachable
}

; --- spir-1.2 ---
; refused: `llvm.trap`, which SPIR does not allow, in @f [spir-intrinsics]
