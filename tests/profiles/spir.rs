//! SPIR 1.2.

use rstest::rstest;

use crate::Converted;

#[rstest]
fn kernels_are_listed_with_their_arguments(#[values(14, 22, 23)] clang: u32) {
    let output = Converted::new(&format!("kernels-spir64-{clang}-O2"), "spir-1.2");
    assert_eq!(output.parameters("group_sum"), ["float addrspace(1)*", "float addrspace(1)*", "float addrspace(3)*"]);
    output.has("\"e-p:64:64:64-i1:8:8-").has("!opencl.kernels = ").has("!opencl.spir.version = ");
    output.has("!{metadata !\"kernel_arg_addr_space\", i32 1, i32 1, i32 3}").lacks("@llvm.");
}

#[rstest]
fn images_and_samplers_have_their_old_types_and_names(
    #[values("spir-14-O0", "spir-22-O0", "spir64-14-O2", "spir64-22-O2", "spir64-23-O2")] input: &str,
) {
    let output = Converted::new(&format!("images-{input}"), "spir-1.2");
    assert_eq!(output.parameters("sample"), ["%opencl.image2d_t addrspace(1)*", "i32", "<4 x float> addrspace(1)*"]);
    output.has("@_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(").has("@_Z12write_imagef11ocl_image2dDv2_iDv4_f(");
    output
        .has("!{metadata !\"reqd_work_group_size\", i32 8, i32 8, i32 1}")
        .has("!{metadata !\"cl_images\"}")
        .has("!\"float4*\"");
    output.lacks("2d_ro").lacks("2d_wo").lacks("__translate_sampler").lacks("ext_vector_type").lacks("bitcast %opencl");
}

#[rstest]
fn intrinsics_become_builtins(#[values("14-O2", "22-O0", "22-O2", "23-O2")] input: &str) {
    let output = Converted::new(&format!("builtins-spir64-{input}"), "spir-1.2");
    output.has("spir_func float @_Z5floorf(").has("spir_func i32 @_Z3clzj(").has("spir_func i32 @_Z8popcountj(");
    assert_eq!(output.text.matches("@llvm.").count(), output.text.matches("@llvm.memcpy.").count());
}

#[rstest]
#[case("spir-1.2", "@_Z10atomic_incPU3AS1Vi(")]
#[case("spir-1.2-khronos", "@_Z10atomic_incPVU3AS1i(")]
fn the_target_decides_the_order_of_qualifiers(#[case] target: &str, #[case] symbol: &str) {
    Converted::new("kernels-spir64-22-O2", target).has(symbol);
}
