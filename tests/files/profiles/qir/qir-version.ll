; from: 22
; to qir-1: rewritten qir-version
; to 14: no qir-version
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"qir_major_version", i32 2}
!1 = !{i32 7, !"qir_minor_version", i32 1}

; --- qir-1 ---
; LLVM 14 assembly
!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"qir_major_version", i32 1}
!1 = !{i32 7, !"qir_minor_version", i32 0}
