; from: 22
; to 7: dropped variant-discriminants
; to 8: no variant-discriminants
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !2, emissionKind: FullDebug, retainedTypes: !{!3})
!2 = !DIFile(filename: "a.rs", directory: "")
!3 = distinct !DICompositeType(tag: DW_TAG_variant_part, file: !2, size: 8, elements: !{!4}, discriminator: !5)
!4 = !DIDerivedType(tag: DW_TAG_member, name: "None", scope: !3, baseType: !6, size: 8, extraData: i64 0)
!5 = !DIDerivedType(tag: DW_TAG_member, scope: !3, baseType: !6, size: 8)
!6 = !DIBasicType(name: "u8", size: 8, encoding: DW_ATE_unsigned)

; --- 7 ---
; LLVM 7 assembly
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !2, emissionKind: FullDebug, retainedTypes: !3)
!2 = !DIFile(filename: "a.rs", directory: "")
!3 = !{!4}
!4 = distinct !DICompositeType(tag: DW_TAG_variant_part, file: !2, size: 8, elements: !5, discriminator: !8)
!5 = !{!6}
!6 = !DIDerivedType(tag: DW_TAG_member, name: "None", scope: !4, baseType: !7, size: 8)
!7 = !DIBasicType(tag: DW_TAG_base_type, name: "u8", size: 8, encoding: DW_ATE_unsigned)
!8 = !DIDerivedType(tag: DW_TAG_member, scope: !4, baseType: !7, size: 8)
