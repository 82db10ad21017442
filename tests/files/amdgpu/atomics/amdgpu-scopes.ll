; from: 22
; to 21: rewritten amdgpu-scopes
; to 8: rewritten amdgpu-scopes
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  fence syncscope("cluster-one-as") acquire
  fence syncscope("one-as") release
  ret void
}

; --- 21 ---
; LLVM 21 assembly
target triple = "amdgcn-amd-amdhsa"

define void @f() {
  fence syncscope("agent-one-as") acquire
  fence syncscope("one-as") release
  ret void
}

; --- 8 ---
; LLVM 8 assembly
target triple = "amdgcn-amd-amdhsa"

define void @f() #0 {
  fence syncscope("agent") acquire
  fence release
  ret void
}

attributes #0 = { "target-features"="+fp32-denormals,+fp64-fp16-denormals" "amdgpu-flat-work-group-size"="1,1024" }
