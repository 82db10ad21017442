; from: 22
; to 7: refused unavailable-intrinsics
; to 7 --allow unavailable-intrinsics: kept unavailable-intrinsics
; to 14: no unavailable-intrinsics
@table = global ptr @reached
define internal void @reached() {
  call void @llvm.x86.tilerelease()
  ret void
}
