; from: 22
; to 3.4: dropped local-nonlazybind
; to 3.5: no local-nonlazybind
target triple = "x86_64-unknown-linux-gnu"
declare void @external() nonlazybind
define internal void @local() nonlazybind {
  call void @external()
  ret void
}

; --- 3.4 ---
; LLVM 3.4 assembly
target triple = "x86_64-unknown-linux-gnu"

declare void @external() #0

define internal void @local() {
  call void @external()
  ret void
}

attributes #0 = { nonlazybind }
