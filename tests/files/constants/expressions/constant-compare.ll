; from: 17
; to 19: rewritten constant-compare
; to 18: no constant-compare
@g = extern_weak global i8
define i1 @f() {
  ret i1 icmp eq (ptr @g, ptr null)
}

; --- 19 ---
; LLVM 19 assembly
@g = extern_weak global i8

define i1 @f() {
  %constexpr = icmp eq ptr @g, null
  ret i1 %constexpr
}
