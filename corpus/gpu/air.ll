; A Metal kernel as a front end with opaque pointers writes it.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "air64-apple-macosx15.0.0"

define void @count(ptr addrspace(1) %values, ptr addrspace(1) %total, ptr addrspace(1) %unused, i32 %i) {
  %at = getelementptr inbounds [4 x i8], ptr addrspace(1) %values, i32 %i
  %value = load float, ptr addrspace(1) %at, align 4
  %whole = fptoui float %value to i32
  %old = call i32 @air.atomic.global.add.u.i32(ptr addrspace(1) %total, i32 %whole, i32 0, i32 2, i1 true)
  %tile = call <64 x half> @air.simdgroup_matrix_8x8_load.v64f16.p1f16(ptr addrspace(1) %values, i64 8, <2 x i64> zeroinitializer, i1 false)
  ret void
}

declare i32 @air.atomic.global.add.u.i32(ptr addrspace(1), i32, i32, i32, i1)
declare !arg_eltypes !7 <64 x half> @air.simdgroup_matrix_8x8_load.v64f16.p1f16(ptr addrspace(1), i64, <2 x i64>, i1)

!air.kernel = !{!0}
!air.version = !{!8}
!0 = !{ptr @count, !1, !2}
!1 = !{}
!2 = !{!3, !4, !5, !6}
!3 = !{i32 0, !"air.buffer", !"air.location_index", i32 0, i32 1, !"air.read", !"air.arg_type_name", !"float"}
!4 = !{i32 1, !"air.buffer", !"air.location_index", i32 1, i32 1, !"air.read_write", !"air.arg_type_name", !"metal::_atomic"}
!5 = !{i32 2, !"air.buffer", !"air.location_index", i32 2, i32 1, !"air.read", !"air.arg_type_name", !"short4"}
!6 = !{i32 3, !"air.thread_position_in_grid", !"air.arg_type_name", !"uint"}
!7 = !{i32 0, half 0.0}
!8 = !{i32 2, i32 7, i32 0}
