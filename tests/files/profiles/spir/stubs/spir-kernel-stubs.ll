; from: 22
; to spir-1.2: rewritten spir-kernel-stubs
target triple = "spir64"
@f.shared = internal addrspace(3) global i32 undef
define spir_kernel void @f(i32 %x) !kernel_arg_addr_space !{i32 0} !kernel_arg_access_qual !{!"none"}
    !kernel_arg_type !{!"int"} !kernel_arg_type_qual !{!""} !kernel_arg_base_type !{!"int"} {
  call spir_func void @__clang_ocl_kern_imp_f(i32 %x)
  ret void
}
define spir_func void @__clang_ocl_kern_imp_f(i32 %y) {
  store i32 %y, ptr addrspace(3) @f.shared
  ret void
}
