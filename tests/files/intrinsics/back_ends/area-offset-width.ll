; from: 14
; to 21: rewritten area-offset-width
; to 20: no area-offset-width
declare i32 @llvm.get.dynamic.area.offset.i32()
define i32 @f() {
  %r = call i32 @llvm.get.dynamic.area.offset.i32()
  ret i32 %r
}
