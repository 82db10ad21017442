; from: 22
; to 7: refused unavailable-intrinsics
; to 7 --allow unavailable-intrinsics: kept unavailable-intrinsics
; to 14: no unavailable-intrinsics
@table = global ptr @reached
define internal void @reached() {
  call void @llvm.x86.tilerelease()
  ret void
}

; --- 7 ---
; refused: `llvm.x86.tilerelease` in @reached needs LLVM 11 [unavailable-intrinsics]

; --- 7 --allow unavailable-intrinsics ---
; LLVM 7 assembly
@table = global i8* bitcast (void ()* @reached to i8*)

define internal void @reached() {
  call void @llvm.x86.tilerelease()
  ret void
}

declare void @llvm.x86.tilerelease()
