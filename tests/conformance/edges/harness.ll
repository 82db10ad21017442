; Reads the number of a case and calls it, until the input ends. Each number and each lane is a slot of 16 bytes.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@stdin = external global ptr
@stdout = external global ptr
@memory = internal global [8 x i128] zeroinitializer, align 128

declare i64 @fread(ptr, i64, i64, ptr)
declare i64 @fwrite(ptr, i64, i64, ptr)
declare void @exit(i32)

define internal i128 @take128() noinline {
  %slot = alloca i128, align 16
  %stream = load ptr, ptr @stdin
  %count = call i64 @fread(ptr %slot, i64 16, i64 1, ptr %stream)
  %has_ended = icmp eq i64 %count, 0
  br i1 %has_ended, label %end, label %more
end:
  call void @exit(i32 0)
  unreachable
more:
  %value = load i128, ptr %slot
  ret i128 %value
}

define internal void @give128(i128 %value) noinline {
  %slot = alloca i128, align 16
  store i128 %value, ptr %slot
  %stream = load ptr, ptr @stdout
  %count = call i64 @fwrite(ptr %slot, i64 16, i64 1, ptr %stream)
  ret void
}

define internal i64 @take64() noinline {
  %slot = call i128 @take128()
  %value = trunc i128 %slot to i64
  ret i64 %value
}

define internal void @give64(i64 %value) noinline {
  %slot = zext i64 %value to i128
  call void @give128(i128 %slot)
  ret void
}

; Gives each byte of @memory a value of its own.
define internal void @fill() noinline {
entry:
  br label %next
next:
  %index = phi i64 [ 0, %entry ], [ %following, %next ]
  %scaled = mul i64 %index, 37
  %byte = trunc i64 %scaled to i8
  %address = getelementptr i8, ptr @memory, i64 %index
  store i8 %byte, ptr %address
  %following = add i64 %index, 1
  %is_full = icmp eq i64 %following, 128
  br i1 %is_full, label %done, label %next
done:
  ret void
}

; Stand-ins for two functions of C23 that not every libm has yet.
define double @sinpi(double %x) {
  %r = fadd double %x, 1.0
  ret double %r
}

define double @cospi(double %x) {
  %r = fadd double %x, 2.0
  ret double %r
}

define i32 @main() {
entry:
  br label %next
next:
  %number = call i64 @take64()
  %address = getelementptr ptr, ptr @cases, i64 %number
  %case = load ptr, ptr %address
  call void %case()
  br label %next
}

; Without this feature, `half` needs library functions whose names and ABI differ between releases.
attributes #0 = { "target-features"="+f16c" }
; Without this one, old back ends pass `fp128` to libgcc in the wrong registers.
attributes #1 = { "target-features"="+mmx" }
