; from: 22
; to 14: rewritten amdgpu-expanded-intrinsics
target triple = "amdgcn-amd-amdhsa"
define i32 @f(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %a, i1 false, i32 %b, i32 %c, i1 true)
  %e = call i32 @llvm.amdgcn.bitop3(i32 %a, i32 %b, i32 %d, i32 64)
  ret i32 %e
}
define i1 @g(i64 %m) {
  %b = call i1 @llvm.amdgcn.inverse.ballot(i64 %m)
  ret i1 %b
}
