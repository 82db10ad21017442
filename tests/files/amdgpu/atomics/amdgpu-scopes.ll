; from: 22
; to 21: rewritten amdgpu-scopes
; to 8: rewritten amdgpu-scopes
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  fence syncscope("cluster-one-as") acquire
  fence syncscope("one-as") release
  ret void
}
