; from: 22
; to nvvm-12.9: encoded unused-intrinsics
; to 7: no unused-intrinsics
declare void @llvm.trap()
