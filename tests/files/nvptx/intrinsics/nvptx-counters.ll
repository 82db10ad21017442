; from: 22
; to 18: rewritten nvptx-counters
target triple = "nvptx64-nvidia-cuda"
define i64 @f() {
  %a = call i64 @llvm.readcyclecounter()
  %b = call i64 @llvm.readsteadycounter()
  ret i64 %b
}
