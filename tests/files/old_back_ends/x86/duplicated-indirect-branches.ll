; from: 22
; to 2.9: rewritten duplicated-indirect-branches
; to 3.0: no duplicated-indirect-branches
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %to) {
  indirectbr ptr %to, [label %next]
next:
  ret void
}

; --- 2.9 ---
; LLVM 2.9 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8* %to) {
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  call void asm sideeffect "", ""()
  indirectbr i8* %to, [label %next]

next:
  ret void
}
