; from: 22
; to 7: refused unavailable-intrinsics
$group = comdat any
@strong = weak_odr global i32 0, comdat($group)
define linkonce_odr void @beside() comdat($group) {
  call void @llvm.x86.tilerelease()
  ret void
}

; --- 7 ---
; refused: `llvm.x86.tilerelease` in @beside needs LLVM 11 [unavailable-intrinsics]
