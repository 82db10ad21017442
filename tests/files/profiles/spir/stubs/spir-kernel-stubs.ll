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

; --- spir-1.2 ---
; LLVM 3.2 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

@f.shared = internal addrspace(3) global i32 undef

define spir_kernel void @f(i32 %y) {
  store i32 %y, i32 addrspace(3)* @f.shared
  ret void
}

define spir_func void @__clang_ocl_kern_imp_f(i32 %x) {
  call spir_kernel void @f(i32 %x)
  ret void
}

!opencl.kernels = !{!0}
!opencl.used.optional.core.features = !{!6}
!opencl.used.extensions = !{!7}
!opencl.compiler.options = !{!8}
!opencl.spir.version = !{!9}
!opencl.ocl.version = !{!10}

!0 = metadata !{void (i32)* @f, metadata !1, metadata !2, metadata !3, metadata !4, metadata !5}
!1 = metadata !{metadata !"kernel_arg_addr_space", i32 0}
!2 = metadata !{metadata !"kernel_arg_access_qual", metadata !"none"}
!3 = metadata !{metadata !"kernel_arg_type", metadata !"int"}
!4 = metadata !{metadata !"kernel_arg_type_qual", metadata !""}
!5 = metadata !{metadata !"kernel_arg_base_type", metadata !"int"}
!6 = metadata !{}
!7 = metadata !{}
!8 = metadata !{}
!9 = metadata !{i32 1, i32 2}
!10 = metadata !{i32 1, i32 2}
