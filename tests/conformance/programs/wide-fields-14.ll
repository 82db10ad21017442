; Up to LLVM 17, x86 aligned i128 to 8 bytes. Every byte has to stay where that put it.
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [6 x i8] c"%llx\0A\00"
declare i32 @printf(i8*, ...)

define void @show(i64 %value) {
  call i32 (i8*, ...) @printf(i8* getelementptr ([6 x i8], [6 x i8]* @format, i32 0, i32 0), i64 %value)
  ret void
}

%inner = type { i8, i128 }
%outer = type { i64, %inner, [2 x %inner], i32 }

@table = global %outer { i64 1, %inner { i8 2, i128 36893488147419103235 }, [2 x %inner] [%inner { i8 4, i128 -5 }, %inner zeroinitializer], i32 6 }
@last = global i32* getelementptr (%outer, %outer* @table, i32 0, i32 3)

define void @show_offset(i8* %base, i8* %field) {
  %start = ptrtoint i8* %base to i64
  %end = ptrtoint i8* %field to i64
  %offset = sub i64 %end, %start
  call void @show(i64 %offset)
  ret void
}

define void @show_word(i8* %base, i64 %index) {
  %words = bitcast i8* %base to i64*
  %address = getelementptr i64, i64* %words, i64 %index
  %word = load i64, i64* %address
  call void @show(i64 %word)
  ret void
}

define i32 @main() {
  %base = bitcast %outer* @table to i8*
  call void @show(i64 ptrtoint (%outer* getelementptr (%outer, %outer* null, i32 1) to i64))
  %last = load i32*, i32** @last
  %last.bytes = bitcast i32* %last to i8*
  call void @show_offset(i8* %base, i8* %last.bytes)
  %index = load i32, i32* %last
  %one = sub i32 %index, 5
  %field = getelementptr %outer, %outer* @table, i32 0, i32 2, i32 %one, i32 1
  %field.bytes = bitcast i128* %field to i8*
  call void @show_offset(i8* %base, i8* %field.bytes)
  call void @show_word(i8* %base, i64 2)
  call void @show_word(i8* %base, i64 3)
  call void @show_word(i8* %base, i64 5)

  %copy = alloca %outer
  %whole = load %outer, %outer* @table
  %wide = extractvalue %outer %whole, 2, 0, 1
  %changed = insertvalue %outer %whole, i128 %wide, 2, 1, 1
  store %outer %changed, %outer* %copy
  %copy.bytes = bitcast %outer* %copy to i8*
  call void @show_word(i8* %copy.bytes, i64 2)
  call void @show_word(i8* %copy.bytes, i64 8)
  call void @show_word(i8* %copy.bytes, i64 9)
  ret i32 0
}
