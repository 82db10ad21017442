; 8 lacks: dwarfAddressSpace
; 9 has: dwarfAddressSpace: 1
; 19 has: !{null, !
; 20 lacks: !{null, !
; 20 has: name: "member"
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, retainedTypes: !{!4})
!1 = !DIFile(filename: "types.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DICompositeType(tag: DW_TAG_structure_type, name: "holder", file: !1, size: 64, elements: !{null, !5})
!5 = !DIDerivedType(tag: DW_TAG_member, name: "member", baseType: !6, size: 64)
!6 = !DIDerivedType(tag: DW_TAG_rvalue_reference_type, baseType: !3, size: 64, dwarfAddressSpace: 1)
