; from: 22
; link: tests/files/files/containers/differing-module-flags.ll
; to 14: dropped differing-module-flags
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"SDK Version", [2 x i32] [i32 11, i32 8]}

; --- 14 ---
; dropped: the module flag "SDK Version" of input, which differs from that of linked [differing-module-flags]
