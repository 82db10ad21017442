; Three entry points in one module, as a front end with opaque pointers writes them.
target triple = "air64-apple-macosx14.0.0"

@tile = internal addrspace(3) global [64 x float] undef, align 4
@gain.MTL_FC_INIT_2_f = internal addrspace(2) externally_initialized constant float undef, section "air.fc_initializer"

define internal float @amplified(float %x) noinline {
  %gain = load float, ptr addrspace(2) @gain.MTL_FC_INIT_2_f
  %product = fmul float %x, %gain
  ret float %product
}

define void @wave(ptr addrspace(1) %data, i32 %i) {
  %at = getelementptr inbounds float, ptr addrspace(1) %data, i32 %i
  %x = load float, ptr addrspace(1) %at, align 4
  %sine = call float @llvm.sin.f32(float %x)
  %loud = call float @amplified(float %sine)
  store float %loud, ptr addrspace(1) %at, align 4
  ret void
}

define void @stage(ptr addrspace(1) %data, i32 %i) {
  %x = load float, ptr addrspace(1) %data, align 4
  %at = getelementptr inbounds [64 x float], ptr addrspace(3) @tile, i32 0, i32 %i
  store float %x, ptr addrspace(3) %at, align 4
  ret void
}

define <4 x float> @place(<4 x float> %position) {
  ret <4 x float> %position
}

declare float @llvm.sin.f32(float)

!air.kernel = !{!0, !1}
!air.vertex = !{!5}
!air.function_constants = !{!8}
!0 = !{ptr @wave, !{}, !2}
!1 = !{ptr @stage, !{}, !2}
!2 = !{!3, !4}
!3 = !{i32 0, !"air.buffer", !"air.location_index", i32 0, i32 1, !"air.read_write", !"air.arg_type_name", !"float"}
!4 = !{i32 1, !"air.thread_position_in_grid", !"air.arg_type_name", !"uint"}
!5 = !{ptr @place, !{!6}, !{!7}, !{!"air.patch", !"quad", !"air.patch_control_point", i32 4}}
!6 = !{!"air.position", !"air.arg_type_name", !"float4"}
!7 = !{i32 0, !"air.vertex_input", !"air.location_index", i32 3, i32 1, !"air.arg_type_name", !"float4", !"air.arg_name", !"position"}
!8 = !{ptr addrspace(2) @gain.MTL_FC_INIT_2_f, !"float", !"gain", i32 2, i1 true}
