; from: 3.8
; to 7: dropped orphaned-debug-info
; to 3.8: no orphaned-debug-info
define void @f() !dbg !0 {
  ret void, !dbg !DILocation(line: 1, scope: !0)
}
!0 = distinct !DISubprogram(name: "f", isDefinition: true)
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}

; --- 7 ---
; LLVM 7 assembly
define void @f() {
  ret void
}

!llvm.module.flags = !{}
