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

; --- 18 ---
; LLVM 18 assembly
@g = global i8 0

define i64 @f(i1 %c) {
entry:
  %0 = icmp eq i64 ptrtoint (ptr @g to i64), 0
  %1 = select i1 %0, i64 1, i64 ptrtoint (ptr @g to i64)
  %constexpr = udiv i64 1, %1
  br i1 %c, label %done, label %other

other:
  br label %done

done:
  %v = phi i64 [ %constexpr, %entry ], [ 0, %other ]
  ret i64 %v
}
