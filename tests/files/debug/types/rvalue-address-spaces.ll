; from: 14
; to 8: dropped rvalue-address-spaces
; to 9: no rvalue-address-spaces
!named = !{!DIDerivedType(tag: DW_TAG_rvalue_reference_type, baseType: !DIBasicType(name: "int"), dwarfAddressSpace: 1)}

; --- 8 ---
; LLVM 8 assembly
!named = !{!0}

!0 = !DIDerivedType(tag: DW_TAG_rvalue_reference_type, baseType: !1)
!1 = !DIBasicType(tag: DW_TAG_base_type, name: "int")
