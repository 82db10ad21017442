source_filename = "ledger"

%struct.Entry = type { %struct.Entry*, i32 }

@format = private constant [4 x i8] c"%d\0A\00"
@head = global %struct.Entry zeroinitializer
@anything = global i8* bitcast (%struct.Entry* @head to i8*)

declare i32 @printf(i8*, ...)

define i32 @amount(i8* %raw) nounwind noinline {
entry:
  %typed = bitcast i8* %raw to %struct.Entry*
  %field = getelementptr %struct.Entry, %struct.Entry* %typed, i32 0, i32 1
  %amount = load i32, i32* %field, align 4, !range !0
  %fee = add i32 %amount, 25
  ret i32 %fee
}

define void @move(i32* %from, i32* %to) {
  %value = load i32, i32* %from, align 4, !alias.scope !1
  store i32 %value, i32* %to, align 4, !alias.scope !2, !noalias !1
  %1 = call i32 (i8*, ...) @printf(i8* getelementptr ([4 x i8], [4 x i8]* @format, i32 0, i32 0), i32 %value)
  ret void
}

!0 = !{i32 0, i32 1000}
!1 = !{!4}
!2 = !{!5}
!3 = distinct !{!3}
!4 = distinct !{!4, !3}
!5 = distinct !{!5, !3}
