; from: 14
; to 18: encoded expanded-constants
; to 14: no expanded-constants
@g = global i8 0
define i64 @f(i1 %c) {
entry:
  br i1 %c, label %done, label %other
other:
  br label %done
done:
  %v = phi i64 [ udiv (i64 1, i64 ptrtoint (i8* @g to i64)), %entry ], [ 0, %other ]
  ret i64 %v
}
