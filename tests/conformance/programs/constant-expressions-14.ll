; Expressions that later releases removed, on a value that the assembler does not fold: 24 bytes into @first.
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [6 x i8] c"%llx\0A\00"
declare i32 @printf(i8*, ...)

define void @show(i64 %value) {
  call i32 (i8*, ...) @printf(i8* getelementptr ([6 x i8], [6 x i8]* @format, i32 0, i32 0), i64 %value)
  ret void
}

%record = type { i8, i64, i16 }

@first = global [32 x i8] zeroinitializer, align 64
@missing = extern_weak global i8

@initialized0 = global i64 udiv (i64 ptrtoint (%record* getelementptr (%record, %record* null, i32 1) to i64), i64 5)
@initialized1 = global i64 srem (i64 sub (i64 0, i64 ptrtoint (%record* getelementptr (%record, %record* null, i32 1) to i64)), i64 7)
@initialized2 = global i64 mul (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)), i64 5)

define i32 @main() {
entry:
  %initialized0 = load i64, i64* @initialized0
  call void @show(i64 %initialized0)
  %initialized1 = load i64, i64* @initialized1
  call void @show(i64 %initialized1)
  %initialized2 = load i64, i64* @initialized2
  call void @show(i64 %initialized2)
  call void @show(i64 udiv (i64 -1, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 sdiv (i64 -1000, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 urem (i64 -1, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 srem (i64 -1000, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 mul (i64 -3, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 shl (i64 -3, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 lshr (i64 -3, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 ashr (i64 -3298534883328, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 and (i64 12, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 or (i64 12, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 xor (i64 12, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))))
  call void @show(i64 sext (i5 trunc (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to i5) to i64))
  call void @show(i64 zext (i5 trunc (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to i5) to i64))
  call void @show(i64 select (i1 icmp ugt (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)), i64 23), i64 1, i64 2))
  call void @show(i64 zext (i1 icmp eq (i8* @missing, i8* null) to i64))
  call void @show(i64 bitcast (double fneg (double sitofp (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to double)) to i64))
  call void @show(i64 bitcast (double fadd (double sitofp (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to double), double 7.0) to i64))
  call void @show(i64 bitcast (double fsub (double sitofp (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to double), double 7.0) to i64))
  call void @show(i64 bitcast (double fmul (double sitofp (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to double), double 7.0) to i64))
  call void @show(i64 bitcast (double fdiv (double sitofp (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to double), double 7.0) to i64))
  call void @show(i64 bitcast (double frem (double sitofp (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to double), double 7.0) to i64))
  call void @show(i64 bitcast (double fpext (float fptrunc (double fdiv (double sitofp (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to double), double 7.0) to float) to double) to i64))
  call void @show(i64 fptoui (double uitofp (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to double) to i64))
  call void @show(i64 zext (i1 fcmp olt (double sitofp (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)) to double), double 25.0) to i64))
  call void @show(i64 extractelement (<2 x i64> <i64 5, i64 6>, i64 lshr (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)), i64 4)))
  ; A phi needs its operand once for two edges from one block, and a division must not run before its guard.
  switch i64 %initialized0, label %guarded [ i64 4, label %joined
                                             i64 5, label %joined ]
guarded:
  br label %joined
joined:
  %merged = phi i64 [ udiv (i64 99, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))), %entry ],
                    [ udiv (i64 99, i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64))), %entry ],
                    [ udiv (i64 1, i64 ptrtoint (i8* @missing to i64)), %guarded ]
  call void @show(i64 %merged)
  %member = extractvalue { i8, i64 } { i8 1, i64 and (i64 sub (i64 ptrtoint (i8* getelementptr ([32 x i8], [32 x i8]* @first, i64 0, i64 24) to i64), i64 ptrtoint ([32 x i8]* @first to i64)), i64 8) }, 1
  call void @show(i64 %member)
  ret i32 0
}
