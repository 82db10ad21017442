; One function and one variable, in plain tuples that begin with a tag.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

@format = private unnamed_addr constant [4 x i8] c"%d\0A\00"

declare i32 @printf(i8*, ...) nounwind
declare void @llvm.dbg.declare(metadata, metadata) nounwind readnone

define i32 @main() nounwind {
entry:
  %answer = alloca i32, align 4
  call void @llvm.dbg.declare(metadata !{i32* %answer}, metadata !6), !dbg !10
  store i32 42, i32* %answer, align 4, !dbg !10
  %value = load i32* %answer, align 4, !dbg !11
  %format = bitcast [4 x i8]* @format to i8*, !dbg !11
  %length = call i32 (i8*, ...)* @printf(i8* %format, i32 %value), !dbg !11
  ret i32 0, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!12}

!0 = metadata !{i32 786449, metadata !7, i32 12, metadata !"corpus", i1 false, metadata !"", i32 0, metadata !8, metadata !8, metadata !9, metadata !8, metadata !8, metadata !""}
!1 = metadata !{i32 786478, metadata !7, metadata !2, metadata !"main", metadata !"main", metadata !"", i32 1, metadata !3, i1 false, i1 true, i32 0, i32 0, null, i32 256, i1 false, i32 ()* @main, null, null, metadata !8, i32 1}
!2 = metadata !{i32 786473, metadata !7}
!3 = metadata !{i32 786453, i32 0, null, metadata !"", i32 0, i64 0, i64 0, i64 0, i32 0, null, metadata !4, i32 0, null, null, null}
!4 = metadata !{metadata !5}
!5 = metadata !{i32 786468, null, null, metadata !"int", i32 0, i64 32, i64 32, i64 0, i32 0, i32 5}
!6 = metadata !{i32 786688, metadata !1, metadata !"answer", metadata !2, i32 2, metadata !5, i32 0, i32 0}
!7 = metadata !{metadata !"debug.c", metadata !"."}
!8 = metadata !{}
!9 = metadata !{metadata !1}
!10 = metadata !{i32 2, i32 7, metadata !1, null}
!11 = metadata !{i32 3, i32 3, metadata !1, null}
!12 = metadata !{i32 1, metadata !"Debug Info Version", i32 1}
