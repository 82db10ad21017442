; 3.2 reports: a constant `getelementptr` on a cast between address spaces
; 3.5 reports: a constant `trunc` of a vector
; 3.8 has: trunc (<2 x i32>
@table = addrspace(3) global [8 x i32] zeroinitializer
@third = global i32* getelementptr ([4 x i32], [4 x i32]* addrspacecast ([8 x i32] addrspace(3)* @table to [4 x i32]*), i32 0, i32 2)

define <2 x i16> @halves() {
  ret <2 x i16> trunc (<2 x i32> bitcast (i64 ptrtoint (i32** @third to i64) to <2 x i32>) to <2 x i16>)
}
