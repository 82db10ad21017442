; from: 22
; to 7: dropped load-metadata-elsewhere
; to 22: no load-metadata-elsewhere
define ptr @f(i64 %n) {
  %p = inttoptr i64 %n to ptr, !dereferenceable !0
  ret ptr %p
}
!0 = !{i64 4}

; --- 7 ---
; LLVM 7 assembly
define i8* @f(i64 %n) {
  %p = inttoptr i64 %n to i8*
  ret i8* %p
}
