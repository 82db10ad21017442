; from: 3.8
; to 16: rewritten padded-bytes
; to 15: no padded-bytes
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
@lone = global i8 1
@pair = global { i8, i32 } zeroinitializer

; --- 16 ---
; LLVM 16 assembly
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"

@lone = global <{ i8, [3 x i8] }> <{ i8 1, [3 x i8] zeroinitializer }>, align 4
@pair = global <{ <{ i8, [3 x i8] }>, i32 }> zeroinitializer, align 8
