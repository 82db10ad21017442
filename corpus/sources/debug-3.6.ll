; One function and one variable, in tuples that begin with a string of fields.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

@format = private unnamed_addr constant [4 x i8] c"%d\0A\00"

declare i32 @printf(i8*, ...) nounwind
declare void @llvm.dbg.declare(metadata, metadata, metadata) nounwind readnone

define i32 @main() nounwind {
entry:
  %answer = alloca i32, align 4
  call void @llvm.dbg.declare(metadata i32* %answer, metadata !6, metadata !13), !dbg !10
  store i32 42, i32* %answer, align 4, !dbg !10
  %value = load i32* %answer, align 4, !dbg !11
  %format = bitcast [4 x i8]* @format to i8*, !dbg !11
  %length = call i32 (i8*, ...)* @printf(i8* %format, i32 %value), !dbg !11
  ret i32 0, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!12}

!0 = !{!"0x11\0012\00corpus\000\00\000\00\001", !7, !8, !8, !9, !8, !8}
!1 = !{!"0x2e\00main\00main\00\001\000\001\000\000\00256\000\001", !7, !2, !3, null, i32 ()* @main, null, null, !8}
!2 = !{!"0x29", !7}
!3 = !{!"0x15\00\000\000\000\000\000\000", null, null, null, !4, null, null, null}
!4 = !{!5}
!5 = !{!"0x24\00int\000\0032\0032\000\000\005", null, null}
!6 = !{!"0x100\00answer\002\000", !1, !2, !5}
!7 = !{!"debug.c", !"."}
!8 = !{}
!9 = !{!1}
!10 = !MDLocation(line: 2, column: 7, scope: !1)
!11 = !MDLocation(line: 3, column: 3, scope: !1)
!12 = !{i32 2, !"Debug Info Version", i32 2}
!13 = !{!"0x102"}
