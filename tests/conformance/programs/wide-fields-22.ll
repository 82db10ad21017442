; From LLVM 18 on, x86 aligns i128 to 16 bytes. Every byte has to stay where that puts it.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [6 x i8] c"%llx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr getelementptr ([6 x i8], ptr @format, i32 0, i32 0), i64 %value)
  ret void
}

%inner = type { i8, i128 }
%outer = type { i64, %inner, [2 x %inner], i32 }

@table = global %outer { i64 1, %inner { i8 2, i128 36893488147419103235 }, [2 x %inner] [%inner { i8 4, i128 -5 }, %inner zeroinitializer], i32 6 }
@last = global ptr getelementptr (%outer, ptr @table, i32 0, i32 3)

define void @show_offset(ptr %base, ptr %field) {
  %start = ptrtoint ptr %base to i64
  %end = ptrtoint ptr %field to i64
  %offset = sub i64 %end, %start
  call void @show(i64 %offset)
  ret void
}

define void @show_word(ptr %base, i64 %index) {
  %words = bitcast ptr %base to ptr
  %address = getelementptr i64, ptr %words, i64 %index
  %word = load i64, ptr %address
  call void @show(i64 %word)
  ret void
}

define i32 @main() {
  %base = bitcast ptr @table to ptr
  call void @show(i64 ptrtoint (ptr getelementptr (%outer, ptr null, i32 1) to i64))
  %last = load ptr, ptr @last
  %last.bytes = bitcast ptr %last to ptr
  call void @show_offset(ptr %base, ptr %last.bytes)
  %index = load i32, ptr %last
  %one = sub i32 %index, 5
  %field = getelementptr %outer, ptr @table, i32 0, i32 2, i32 %one, i32 1
  %field.bytes = bitcast ptr %field to ptr
  call void @show_offset(ptr %base, ptr %field.bytes)
  call void @show_word(ptr %base, i64 4)
  call void @show_word(ptr %base, i64 5)
  call void @show_word(ptr %base, i64 8)

  %copy = alloca %outer
  %whole = load %outer, ptr @table
  %wide = extractvalue %outer %whole, 2, 0, 1
  %changed = insertvalue %outer %whole, i128 %wide, 2, 1, 1
  store %outer %changed, ptr %copy
  %copy.bytes = bitcast ptr %copy to ptr
  call void @show_word(ptr %copy.bytes, i64 4)
  call void @show_word(ptr %copy.bytes, i64 12)
  call void @show_word(ptr %copy.bytes, i64 13)
  ret i32 0
}
