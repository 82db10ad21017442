; A phi's operands divide by zero and overflow, on an edge that is never taken.
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [9 x i8] c"%ld %ld\0A\00"
@missing = extern_weak global i8
declare i32 @printf(i8*, ...)

define i32 @main(i32 %count) {
entry:
  %never = icmp eq i32 %count, 99
  br i1 %never, label %joined, label %usual
usual:
  br label %joined
joined:
  %quotient = phi i64 [ udiv (i64 1, i64 ptrtoint (i8* @missing to i64)), %entry ], [ 7, %usual ]
  %negated = phi i64 [ sdiv (i64 -9223372036854775808, i64 sub (i64 ptrtoint (i8* @missing to i64), i64 1)), %entry ],
                     [ 8, %usual ]
  call i32 (i8*, ...) @printf(i8* getelementptr ([9 x i8], [9 x i8]* @format, i32 0, i32 0), i64 %quotient, i64 %negated)
  ret i32 0
}
