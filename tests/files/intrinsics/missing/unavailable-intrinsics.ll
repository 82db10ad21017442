; from: 22
; to 7: kept unavailable-intrinsics
; to 14: no unavailable-intrinsics
define void @f() {
  call void @llvm.x86.serialize()
  ret void
}

; --- 7 ---
; LLVM 7 assembly
define void @f() {
  call void @llvm.x86.serialize()
  ret void
}

declare void @llvm.x86.serialize()
