; 18 --allow unavailable-intrinsics has: call i128 @llvm.s390.vaq(i128
; 22 --allow unavailable-intrinsics has: zext i32 %records to i64
; 22 --allow unavailable-intrinsics has: call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(
; 22 --allow unavailable-intrinsics has: @llvm.aarch64.unavailable.sme.ldr(
define <16 x i8> @f(<16 x i8> %a, ptr addrspace(1) %base, i32 %records, ptr %row) {
  %sum = call <16 x i8> @llvm.s390.vaq(<16 x i8> %a, <16 x i8> %a)
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %base, i16 0, i32 %records, i32 0)
  call void @llvm.aarch64.sme.ldr(i32 0, ptr %row)
  ret <16 x i8> %sum
}
declare <16 x i8> @llvm.s390.vaq(<16 x i8>, <16 x i8>)
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1), i16, i32, i32)
declare void @llvm.aarch64.sme.ldr(i32, ptr)
