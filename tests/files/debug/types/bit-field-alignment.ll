; from: 22
; to 3.8: encoded bit-field-alignment
; to 4: no bit-field-alignment
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, retainedTypes: !{!3})
!1 = !DIFile(filename: "a.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", file: !1, size: 32, elements: !{!4})
!4 = !DIDerivedType(tag: DW_TAG_member, name: "low", baseType: !5, size: 3, offset: 5, flags: DIFlagBitField, extraData: i64 0)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)

; --- 3.8 ---
; LLVM 3.8 assembly
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!7}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: 1, retainedTypes: !2)
!1 = !DIFile(filename: "a.cpp", directory: "/")
!2 = !{!3}
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", file: !1, size: 32, elements: !4)
!4 = !{!5}
!5 = !DIDerivedType(tag: DW_TAG_member, name: "low", baseType: !6, size: 3, align: 32, offset: 5, extraData: i64 0)
!6 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !{i32 2, !"Debug Info Version", i32 3}
