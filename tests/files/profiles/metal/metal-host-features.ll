; from: 22
; to metal: refused metal-host-features
target triple = "air64-apple-macosx15.0.0"
@own = thread_local global i32 0
define i32 @f(ptr %list) {
  call void asm sideeffect "nop", ""()
  %next = va_arg ptr %list, i32
  ret i32 %next
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}

; --- metal ---
; refused: `va_arg`, which Apple's GPUs lack, in @f [metal-host-features]
; refused: a thread-local variable, which Apple's GPUs lack, in @own [metal-host-features]
; refused: inline assembly, which Apple's GPUs lack, in @f [metal-host-features]
