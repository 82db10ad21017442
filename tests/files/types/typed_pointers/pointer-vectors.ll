; from: 22
; to 3.2: rewritten pointer-vectors
; to 3.3: no pointer-vectors
define ptr @f(<2 x ptr> %v) {
  %next = getelementptr i32, <2 x ptr> %v, <2 x i32> <i32 1, i32 2>
  %p = extractelement <2 x ptr> %next, i32 1
  ret ptr %p
}
