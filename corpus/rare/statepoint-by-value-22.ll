; 14 has: void (%Pair*)* elementtype(void (%Pair*))
; 11 has: "deopt"(i32 1)
; 10 refuses: a statepoint with its state in operand bundles
%Pair = type { i64, i64 }
define void @f(ptr %pair) gc "statepoint-example" {
  %point = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr)) @take, i32 1, i32 0, ptr byval(%Pair) %pair, i32 0, i32 0) [ "deopt"(i32 1) ]
  ret void
}
declare void @take(ptr byval(%Pair))
