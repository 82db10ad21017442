; Integers, floats, vectors, aggregates, recursive types and control flow. Prints six lines.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

%node = type { %node*, i32 }

@integer = private unnamed_addr constant [6 x i8] c"%lld\0A\00"
@real = private unnamed_addr constant [6 x i8] c"%.6f\0A\00"
@primes = internal constant [4 x i16] [i16 2, i16 3, i16 5, i16 -7], align 2
@tail = global %node { %node* null, i32 40 }, align 8
@head = global %node { %node* @tail, i32 2 }, align 8
@calls = common global i32 0, align 4
@divisor = alias i64 (i64, i64)* @gcd

declare i32 @printf(i8* nocapture, ...) nounwind

define internal fastcc void @show(i64 %value) nounwind noinline {
entry:
  %format = getelementptr inbounds [6 x i8]* @integer, i32 0, i32 0
  %length = call i32 (i8*, ...)* @printf(i8* %format, i64 %value) nounwind
  %before = load i32* @calls, align 4, !tbaa !1
  %after = add nsw i32 %before, 1
  store i32 %after, i32* @calls, align 4, !tbaa !1
  ret void
}

define i64 @gcd(i64 %a, i64 %b) nounwind readnone {
entry:
  br label %test
test:
  %x = phi i64 [ %a, %entry ], [ %y, %step ]
  %y = phi i64 [ %b, %entry ], [ %rest, %step ]
  %is_done = icmp eq i64 %y, 0
  br i1 %is_done, label %done, label %step
step:
  %rest = urem i64 %x, %y
  br label %test
done:
  ret i64 %x
}

define linkonce_odr i32 @sum(%node* %list) nounwind readonly {
entry:
  %is_empty = icmp eq %node* %list, null
  br i1 %is_empty, label %empty, label %more
empty:
  ret i32 0
more:
  %whole = load %node* %list, align 8
  %next = extractvalue %node %whole, 0
  %first = extractvalue %node %whole, 1
  %others = tail call i32 @sum(%node* %next)
  %total = add i32 %first, %others
  ret i32 %total
}

define signext i8 @grade(i32 %score) nounwind readnone {
entry:
  switch i32 %score, label %other [ i32 42, label %best
                                    i32 -1, label %worst ]
best:
  ret i8 1
worst:
  ret i8 -1
other:
  %is_high = icmp sgt i32 %score, 42
  %grade = select i1 %is_high, i8 2, i8 3
  ret i8 %grade
}

define i32 @main() nounwind {
entry:
  %slot = alloca <4 x i32>, align 16
  %common = call i64 @divisor(i64 1071, i64 462)
  call fastcc void @show(i64 %common)
  %total = call i32 @sum(%node* @head)
  %total.wide = zext i32 %total to i64
  call fastcc void @show(i64 %total.wide)
  %grade = call signext i8 @grade(i32 %total)
  %grade.wide = sext i8 %grade to i64
  call fastcc void @show(i64 %grade.wide)

  %lanes = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 4>, i32 %total, i32 1
  %turned = shufflevector <4 x i32> %lanes, <4 x i32> zeroinitializer, <4 x i32> <i32 3, i32 2, i32 1, i32 4>
  %products = mul <4 x i32> %lanes, %turned
  store <4 x i32> %products, <4 x i32>* %slot, align 16
  %halves = bitcast <4 x i32>* %slot to i64*
  %low = load i64* %halves, align 16
  call fastcc void @show(i64 %low)
  %lane = extractelement <4 x i32> %products, i32 2
  %lane.wide = zext i32 %lane to i128
  %huge = mul i128 %lane.wide, 36893488147419103233
  %high = lshr i128 %huge, 64
  %high.narrow = trunc i128 %high to i64
  call fastcc void @show(i64 %high.narrow)

  %prime = load i16* getelementptr inbounds ([4 x i16]* @primes, i64 0, i64 3), align 2
  %single = sitofp i16 %prime to float
  %double = fpext float %single to double
  %ratio = fdiv double %double, 3.000000e+00
  %negated = fsub double -0.000000e+00, %ratio
  %length = call i32 (i8*, ...)* @printf(i8* getelementptr inbounds ([6 x i8]* @real, i32 0, i32 0), double %negated)
  %is_wrong = fcmp ult double %negated, 2.000000e+00
  %status = zext i1 %is_wrong to i32
  ret i32 %status
}

!0 = metadata !{metadata !"types"}
!1 = metadata !{metadata !"int", metadata !0}
