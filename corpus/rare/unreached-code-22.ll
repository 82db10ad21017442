; 7 has: add i32 undef, undef
; 14 has: add i32 undef, undef
; 7 lacks: call void @llvm.memcpy.element
; 14 has: call void @llvm.memcpy.element
; 18 has: phi i32
define i32 @f(ptr %to, ptr %from) gc "statepoint-example" {
  ret i32 0
dead:
  %nothing = phi i32
  %result = call i32 @llvm.experimental.gc.result.i32(token poison)
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i32(ptr align 4 %to, ptr align 4 %from, i32 6, i32 4)
  %sum = add i32 %nothing, %result
  ret i32 %sum
}
