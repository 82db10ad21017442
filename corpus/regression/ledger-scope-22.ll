source_filename = "ledger"

%Node = type { ptr, i32 }

@anything = global ptr @head
@head = global %Node zeroinitializer
@format = private constant [4 x i8] c"%d\0A\00"

define void @move(ptr %0, ptr %1) {
  %3 = load i32, ptr %0, align 4, !alias.scope !3
  store i32 %3, ptr %1, align 4, !alias.scope !4, !noalias !4
  %written = call i32 (ptr, ...) @printf(ptr @format, i32 %3)
  ret void
}

define i32 @amount(ptr %0) noinline nounwind {
  %2 = getelementptr %Node, ptr %0, i32 0, i32 1
  %3 = load i32, ptr %2, align 4, !range !5
  %4 = add i32 %3, 25
  ret i32 %4
}

declare i32 @printf(ptr, ...)

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = !{!1}
!4 = !{!2}
!5 = !{i32 0, i32 1000}
