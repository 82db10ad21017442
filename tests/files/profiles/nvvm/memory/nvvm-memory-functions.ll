; from: 22
; to nvvm-12.9: rewritten nvvm-memory-functions
target triple = "nvptx64-nvidia-cuda"
declare i32 @memcmp(ptr, ptr, i64)
declare i64 @strlen(ptr)
declare ptr @memset(ptr, i32, i64)
define i32 @f(ptr %a, ptr %b) {
  %n = call i64 @strlen(ptr %a)
  %c = call ptr @memset(ptr %b, i32 0, i64 %n)
  %d = call i32 @memcmp(ptr %a, ptr %c, i64 %n)
  ret i32 %d
}
