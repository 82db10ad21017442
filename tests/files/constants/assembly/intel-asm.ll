; from: 22
; to 3.1: refused intel-asm
; to 3.2: no intel-asm
define void @f() {
  call void asm inteldialect "nop", ""()
  ret void
}

; --- 3.1 ---
; refused: inline assembly in Intel syntax in @f needs LLVM 3.2 [intel-asm]
