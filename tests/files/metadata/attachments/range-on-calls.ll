; from: 14
; to 3.4: dropped range-on-calls
; to 3.5: no range-on-calls
define i32 @f() {
  %v = call i32 @f(), !range !0
  ret i32 %v
}
!0 = !{i32 0, i32 4}

; --- 3.4 ---
; LLVM 3.4 assembly
define i32 @f() {
  call void asm sideeffect "", ""()
  %v = call i32 @f()
  ret i32 %v
}
