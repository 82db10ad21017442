; from: 22
; to 14: kept unknown-intrinsics
; to 22: no unknown-intrinsics
declare void @llvm.vendor.thing()

; --- 14 ---
; LLVM 14 assembly
declare void @llvm.vendor.thing()
