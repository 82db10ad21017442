; from: 22
; to 6: refused valid-null-pointers
; to 6 --allow valid-null-pointers: dropped valid-null-pointers
; to 7: no valid-null-pointers
declare void @f() null_pointer_is_valid

; --- 6 ---
; refused: a function in which null is a valid address in @f needs LLVM 11 [valid-null-pointers]
; refused: the `null_pointer_is_valid` attribute in @f needs LLVM 11 [abi-attributes]

; --- 6 --allow valid-null-pointers ---
; LLVM 6 assembly
declare void @f()
