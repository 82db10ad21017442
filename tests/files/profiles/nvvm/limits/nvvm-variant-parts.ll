; from: 22
; to nvvm-12.9: dropped nvvm-variant-parts
target triple = "nvptx64-nvidia-cuda"
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, emissionKind: FullDebug, retainedTypes: !{!2})
!1 = !DIFile(filename: "a.rs", directory: "")
!2 = !DICompositeType(tag: DW_TAG_variant_part, file: !1, size: 8, elements: !{})
!3 = !{i32 2, !"Debug Info Version", i32 3}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}
!nvvmir.version = !{!6}

!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, emissionKind: FullDebug, retainedTypes: !2)
!1 = !DIFile(filename: "a.rs", directory: "")
!2 = !{!3}
!3 = !DICompositeType(tag: DW_TAG_union_type, file: !1, size: 8, elements: !4)
!4 = !{}
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = !{i32 2, i32 0, i32 3, i32 1}
