; from: 23
; to 22: dropped outdated-guids
define void @renamed() !guid !0 {
  ret void
}
!0 = !{i64 1234}
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))

; --- 22 ---
; LLVM 22 assembly
define void @renamed() {
  ret void
}
