; 14 has: call i8 addrspace(4)* @llvm.amdgcn.dispatch.ptr()
; 18 has: call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
; 21 has: call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
; 18 has: call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %to, ptr addrspace(1) %from)
; 14 has: call {} addrspace(10)* @llvm.wasm.ref.null.extern()
; 23 --allow unavailable-intrinsics has: @llvm.wasm.unavailable.ref.null.extern()
define void @f(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %to, ptr addrspace(1) %from)
  %null = call ptr addrspace(10) @llvm.wasm.ref.null.extern()
  ret void
}
