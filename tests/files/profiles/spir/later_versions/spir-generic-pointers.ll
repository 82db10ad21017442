; from: 22
; to spir-1.2: rewritten spir-generic-pointers
target triple = "spir64"
@shared = internal addrspace(3) global [4 x float] undef
declare spir_func float @_Z5fractfPU3AS4f(float, ptr addrspace(4))
define spir_func ptr addrspace(4) @second(ptr addrspace(4) %p) {
  %none = icmp eq ptr addrspace(4) %p, null
  %next = getelementptr float, ptr addrspace(4) %p, i64 1
  %r = select i1 %none, ptr addrspace(4) null, ptr addrspace(4) %next
  ret ptr addrspace(4) %r
}
define spir_func float @f(ptr addrspace(1) %in) {
  %generic = addrspacecast ptr addrspace(1) %in to ptr addrspace(4)
  %from = call spir_func ptr addrspace(4) @second(ptr addrspace(4) %generic)
  %to = call spir_func ptr addrspace(4) @second(ptr addrspace(4) addrspacecast (ptr addrspace(3) @shared to ptr addrspace(4)))
  %x = load float, ptr addrspace(4) %from
  %r = call spir_func float @_Z5fractfPU3AS4f(float %x, ptr addrspace(4) %to)
  ret float %r
}

; --- spir-1.2 ---
; LLVM 3.2 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

@shared = internal addrspace(3) global [4 x float] undef

define spir_func i8* @second(float* %p) {
  %none = icmp eq float* %p, null
  %next = getelementptr float* %p, i64 1
  %r = select i1 %none, float* null, float* %next
  %1 = bitcast float* %r to i8*
  ret i8* %1
}

define spir_func float @f(float addrspace(1)* %in) {
  %from = call spir_func i8 addrspace(1)* @second.1(float addrspace(1)* %in)
  %1 = bitcast i8 addrspace(1)* %from to float addrspace(1)*
  %to = call spir_func i8 addrspace(3)* @second.2(float addrspace(3)* bitcast ([4 x float] addrspace(3)* @shared to float addrspace(3)*))
  %2 = bitcast i8 addrspace(3)* %to to float addrspace(3)*
  %x = load float addrspace(1)* %1
  %r = call spir_func float @_Z5fractfPU3AS3f(float %x, float addrspace(3)* %2)
  ret float %r
}

define internal spir_func i8 addrspace(1)* @second.1(float addrspace(1)* %p) {
  %none = icmp eq float addrspace(1)* %p, null
  %next = getelementptr float addrspace(1)* %p, i64 1
  %r = select i1 %none, float addrspace(1)* null, float addrspace(1)* %next
  %1 = bitcast float addrspace(1)* %r to i8 addrspace(1)*
  ret i8 addrspace(1)* %1
}

define internal spir_func i8 addrspace(3)* @second.2(float addrspace(3)* %p) {
  %none = icmp eq float addrspace(3)* %p, null
  %next = getelementptr float addrspace(3)* %p, i64 1
  %r = select i1 %none, float addrspace(3)* null, float addrspace(3)* %next
  %1 = bitcast float addrspace(3)* %r to i8 addrspace(3)*
  ret i8 addrspace(3)* %1
}

declare spir_func float @_Z5fractfPU3AS3f(float, float addrspace(3)*)

!opencl.used.optional.core.features = !{!0}
!opencl.used.extensions = !{!1}
!opencl.compiler.options = !{!2}
!opencl.spir.version = !{!3}
!opencl.ocl.version = !{!4}

!0 = metadata !{}
!1 = metadata !{}
!2 = metadata !{}
!3 = metadata !{i32 1, i32 2}
!4 = metadata !{i32 1, i32 2}
