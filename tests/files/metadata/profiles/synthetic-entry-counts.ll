; from: 14
; to 6: dropped synthetic-entry-counts
; to 7: no synthetic-entry-counts
define void @f() !prof !0 {
  ret void
}
!0 = !{!"synthetic_function_entry_count", i64 1}

; --- 6 ---
; LLVM 6 assembly
define void @f() {
  ret void
}
