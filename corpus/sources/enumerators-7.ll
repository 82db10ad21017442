; Negative numbers in debug info, whose encoding changed with LLVM 11.
target triple = "x86_64-unknown-linux-gnu"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, enums: !{!2}, retainedTypes: !{!6})
!1 = !DIFile(filename: "enumerators.c", directory: ".")
!2 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "sign", file: !1, line: 1, baseType: !3, size: 64, elements: !{!4, !5})
!3 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!4 = !DIEnumerator(name: "minus_one", value: -1)
!5 = !DIEnumerator(name: "least", value: -9223372036854775808)
!6 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 128, elements: !{!7})
!7 = !DISubrange(count: 2, lowerBound: -3)
!8 = !{i32 2, !"Debug Info Version", i32 3}
