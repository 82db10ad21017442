; 3.2 refuses: a vector of pointers
; 7 has: extractelement <2 x
@table = global [2 x { i32, i32 }] zeroinitializer
@rows = global <2 x ptr> getelementptr ({ i32, i32 }, ptr @table, <2 x i64> <i64 0, i64 1>)
define ptr @f(<2 x ptr> %pointers) {
  %first = extractelement <2 x ptr> %pointers, i32 0
  ret ptr %first
}
