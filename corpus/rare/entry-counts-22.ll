; 4 has: !{!"function_entry_count", i64 7}
; 3.8 lacks: synthetic_function_entry_count
; 7 has: !{!"function_entry_count", i64 7, i64 123}
; 7 has: synthetic_function_entry_count
define void @measured() !prof !{!"function_entry_count", i64 7, i64 123} {
  ret void
}

define void @estimated() !prof !{!"synthetic_function_entry_count", i64 9} {
  ret void
}
