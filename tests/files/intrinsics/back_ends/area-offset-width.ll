; from: 14
; to 21: rewritten area-offset-width
; to 20: no area-offset-width
declare i32 @llvm.get.dynamic.area.offset.i32()
define i32 @f() {
  %r = call i32 @llvm.get.dynamic.area.offset.i32()
  ret i32 %r
}

; --- 21 ---
; LLVM 21 assembly
define i32 @f() {
  %1 = call i64 @llvm.get.dynamic.area.offset.i64()
  %r = trunc i64 %1 to i32
  ret i32 %r
}

declare i64 @llvm.get.dynamic.area.offset.i64()
