; from: 22
; to 21: rewritten ptrtoaddr
; to 22: no ptrtoaddr
@g = global i64 ptrtoaddr (ptr @g to i64)
define i64 @f(ptr %p) {
  %r = ptrtoaddr ptr %p to i64
  ret i64 %r
}

; --- 21 ---
; LLVM 21 assembly
@g = global i64 ptrtoint (ptr @g to i64)

define i64 @f(ptr %p) {
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}
