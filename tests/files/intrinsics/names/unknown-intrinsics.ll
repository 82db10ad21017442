; from: 22
; to 14: kept unknown-intrinsics
; to 22: no unknown-intrinsics
declare void @llvm.vendor.thing()
