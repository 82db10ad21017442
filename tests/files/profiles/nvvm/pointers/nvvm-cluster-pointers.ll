; from: 22
; to nvvm-12.9: rewritten nvvm-cluster-pointers
target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr addrspace(3) %own) {
  %any = addrspacecast ptr addrspace(3) %own to ptr addrspace(7)
  %x = load i32, ptr addrspace(7) %any
  ret i32 %x
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i8 addrspace(3)* %own) {
  %1 = addrspacecast i8 addrspace(3)* %own to i8*
  %2 = call i64 asm "cvta.to.shared::cluster.u64 $0, $1;", "=l,l"(i8* %1) #0
  %any = inttoptr i64 %2 to i8 addrspace(7)*
  %3 = call i64 asm "cvta.shared::cluster.u64 $0, $1;", "=l,l"(i8 addrspace(7)* %any) #0
  %4 = inttoptr i64 %3 to i32*
  %x = load i32, i32* %4
  ret i32 %x
}

attributes #0 = { nounwind readnone }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
