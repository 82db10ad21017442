; from: 22
; to 21: encoded property-accessor-order
; to 22: no property-accessor-order
!named = !{!DIObjCProperty(name: "p", setter: "setP", getter: "getP")}

; --- 21 ---
; LLVM 21 assembly
!named = !{!0}

!0 = !DIObjCProperty(name: "p", getter: "getP", setter: "setP")
