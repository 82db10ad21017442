; 22 has: @llvm.aarch64.dsb
; 22 lacks: !DISubroutineType
; 23 lacks: @llvm.aarch64.dsb
; 23 has: !DISubroutineType
declare i32 @llvm.aarch64.dsb(i32)

!named = !{!0}
!0 = !DISubprogram(name: "unknown", spFlags: 0)
