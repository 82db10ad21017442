; from: 22
; to 23: dropped misdeclared-intrinsics
; to 22: no misdeclared-intrinsics
declare void @llvm.trap(i32)

; --- 23 ---
; LLVM 23 assembly
