; from: 22
; to 21: encoded versioned-languages
; to 22: no versioned-languages
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C_plus_plus, file: !DIFile(filename: "a.cpp", directory: "/"))
!1 = !{i32 2, !"Debug Info Version", i32 3}

; --- 21 ---
; LLVM 21 assembly
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1)
!1 = !DIFile(filename: "a.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
