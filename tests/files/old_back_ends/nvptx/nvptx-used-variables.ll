; from: 22
; to 3.4: dropped nvptx-used-variables
; to 3.5: no nvptx-used-variables
target triple = "nvptx64-nvidia-cuda"
@table = addrspace(4) global i32 0
@llvm.compiler.used = appending global [2 x ptr] [ptr addrspacecast (ptr addrspace(4) @table to ptr), ptr @f], section "llvm.metadata"
define void @f() {
  ret void
}

; --- 3.4 ---
; LLVM 3.4 assembly
target triple = "nvptx64-nvidia-cuda"

@table = addrspace(4) global i32 0
@llvm.compiler.used = appending global [1 x i8*] [i8* bitcast (void ()* @f to i8*)], section "llvm.metadata"

define void @f() {
  ret void
}
