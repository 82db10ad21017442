; from: 22
; to 3.5: refused prefix-data
; to 3.6: no prefix-data
define void @f() prefix i32 1 {
  ret void
}

; --- 3.5 ---
; refused: prefix data in @f needs LLVM 3.6 [prefix-data]
