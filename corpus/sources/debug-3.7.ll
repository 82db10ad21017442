; One function and one variable, in specialized nodes.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

@format = private unnamed_addr constant [4 x i8] c"%d\0A\00"

declare i32 @printf(i8*, ...) nounwind
declare void @llvm.dbg.declare(metadata, metadata, metadata) nounwind readnone

define i32 @main() nounwind {
entry:
  %answer = alloca i32, align 4
  call void @llvm.dbg.declare(metadata i32* %answer, metadata !6, metadata !DIExpression()), !dbg !10
  store i32 42, i32* %answer, align 4, !dbg !10
  %value = load i32, i32* %answer, align 4, !dbg !11
  %format = bitcast [4 x i8]* @format to i8*, !dbg !11
  %length = call i32 (i8*, ...) @printf(i8* %format, i32 %value), !dbg !11
  ret i32 0, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!12}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, producer: "corpus", emissionKind: 1, subprograms: !{!1})
!1 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 1, type: !3, isDefinition: true, scopeLine: 1, function: i32 ()* @main)
!2 = !DIFile(filename: "debug.c", directory: ".")
!3 = !DISubroutineType(types: !{!5})
!5 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "answer", scope: !1, file: !2, line: 2, type: !5)
!10 = !DILocation(line: 2, column: 7, scope: !1)
!11 = !DILocation(line: 3, column: 3, scope: !1)
!12 = !{i32 2, !"Debug Info Version", i32 3}
