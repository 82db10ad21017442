; from: 3.8
; to 22: refused padded-bytes
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
@text = global [2 x i8] c"hi"

; --- 22 ---
; refused: `[2 x i8]` in memory, under a datalayout that pads `i8`, [padded-bytes]
