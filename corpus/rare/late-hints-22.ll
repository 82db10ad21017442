; 14 lacks: !annotation
; 18 has: !annotation
; 18 has: !"cold"}
; 18 reports: the sizes and tags in `!memprof`
; 11 lacks: i64 16, i64 4
; 11 has: "nonnull"(
; 14 has: i64 16, i64 4
define void @f(ptr %p) {
  %memory = call ptr @allocate(), !memprof !2, !callsite !4, !annotation !0
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16, i64 4), "nonnull"(ptr %p) ]
  ret void
}
declare ptr @allocate()
!0 = !{!1}
!1 = !{!"renamed", !"memory"}
!2 = !{!3}
!3 = !{!4, !"cold", !5}
!4 = !{i64 1}
!5 = !{i64 2, i64 64}
