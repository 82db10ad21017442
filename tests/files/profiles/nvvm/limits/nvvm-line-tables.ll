; from: 22
; to nvvm-12.9 --arch compute_100: rewritten nvvm-line-tables
; to nvvm-12.9: rewritten nvvm-line-tables
target triple = "nvptx64-nvidia-cuda"
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.py", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
