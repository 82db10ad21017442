; from: 14
; to 3.9: rewritten mixed-constant-gep
; to 4: no mixed-constant-gep
@g = global i32 0
@p = global <2 x i32*> getelementptr (i32, i32* @g, <2 x i32> <i32 1, i32 2>)

; --- 3.9 ---
; LLVM 3.9 assembly
@g = global i32 0
@p = global <2 x i32*> getelementptr (i32, <2 x i32*> <i32* @g, i32* @g>, <2 x i32> <i32 1, i32 2>)
