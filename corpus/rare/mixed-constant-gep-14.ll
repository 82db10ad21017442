; 3.8 has: <2 x [4 x i32]*> <[4 x i32]* @table, [4 x i32]* @table>
; 7 has: [4 x i32], [4 x i32]* @table, <2 x i32>
@table = global [4 x i32] zeroinitializer
@both = global <2 x i32*> getelementptr ([4 x i32], [4 x i32]* @table, <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 3>)
