; from: 22
; to 7: kept discardable-intrinsics
; to 14: no discardable-intrinsics
define linkonce_odr void @entry() {
  call void @helper()
  ret void
}
define internal void @helper() {
  call void @llvm.x86.tilerelease()
  ret void
}

; --- 7 ---
; LLVM 7 assembly
define linkonce_odr void @entry() {
  call void @helper()
  ret void
}

define internal void @helper() {
  call void @llvm.x86.tilerelease()
  ret void
}

declare void @llvm.x86.tilerelease()
