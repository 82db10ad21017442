; from: 22
; to 18: rewritten amdgpu-counters
; to 14: rewritten amdgpu-counters
target triple = "amdgcn-amd-amdhsa"
define i64 @f() {
  %t = call i64 @llvm.readsteadycounter()
  ret i64 %t
}
define i64 @recent() "target-cpu"="gfx1100" {
  %t = call i64 @llvm.readsteadycounter()
  ret i64 %t
}
