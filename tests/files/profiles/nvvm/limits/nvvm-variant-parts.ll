; from: 22
; to nvvm-12.9: dropped nvvm-variant-parts
target triple = "nvptx64-nvidia-cuda"
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, emissionKind: FullDebug, retainedTypes: !{!2})
!1 = !DIFile(filename: "a.rs", directory: "")
!2 = !DICompositeType(tag: DW_TAG_variant_part, file: !1, size: 8, elements: !{})
!3 = !{i32 2, !"Debug Info Version", i32 3}
