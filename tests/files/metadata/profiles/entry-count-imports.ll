; from: 14
; to 4: dropped entry-count-imports
; to 5: no entry-count-imports
define void @f() !prof !0 {
  ret void
}
!0 = !{!"function_entry_count", i64 1, i64 42}

; --- 4 ---
; LLVM 4 assembly
define void @f() !prof !0 {
  ret void
}

!0 = !{!"function_entry_count", i64 1}
