//! libNVVM.

use bcshift::Target;
use rstest::rstest;

use crate::{Converted, rejection};

#[rstest]
#[case("nvvm-9", None, "3.8")]
#[case("nvvm-11.1", None, "3.8")]
#[case("nvvm-11.8.0", Some(90), "7")]
#[case("nvvm-13.5", None, "7")]
#[case("nvvm-12.8", Some(100), "18")]
#[case("nvvm-13.0", Some(120), "20")]
#[case("nvvm-13.5", Some(100), "21")]
fn the_toolkit_and_the_gpu_pick_the_release(#[case] name: &str, #[case] gpu: Option<u32>, #[case] release: &str) {
    let target: Target = name.parse().unwrap();
    let target = gpu.into_iter().try_fold(target, Target::with_compute_capability).unwrap();
    assert_eq!(target.release().to_string(), release);
}

#[rstest]
#[case("nvvm-8.0", "9.0 or more")]
#[case("nvvm-11.8 --arch compute_100", "nvvm-12.8 or later")]
#[case("7 --arch 75", "only nvvm targets")]
#[case("nvvm-12.9 --pointers opaque", "only typed pointers")]
fn impossible_settings_are_explained(#[case] flags: &str, #[case] reason: &str) {
    assert!(rejection("kernels-cuda-22-O2", flags).contains(reason));
}

#[rstest]
fn kernels_are_annotated_and_typed(#[values(14, 22, 23)] clang: u32, #[values("9.2", "11.8", "13.5")] toolkit: &str) {
    let output = Converted::new(&format!("kernels-cuda-{clang}-O2"), &format!("nvvm-{toolkit}"));
    output.has("!{void (float*, float*, i32)* @scale, !\"kernel\", i32 1}").lacks("ptx_kernel");
    output.has("call void @llvm.nvvm.barrier0()").has("-i1:8:8-").lacks("llvm.smin");
    assert_eq!(output.text.contains("!nvvmir.version"), toolkit != "9.2");
    assert_eq!(output.text.contains("i128:128"), toolkit != "9.2");
}

#[rstest]
fn what_libnvvm_would_ignore_is_lowered(#[values("14-O2", "22-O0", "22-O2", "23-O2")] input: &str) {
    let output = Converted::new(&format!("features-cuda-{input}"), "nvvm-12.9");
    output.has("@bounded, !\"maxntidx\", i32 256}").has("@bounded, !\"minctasm\", i32 2}").lacks("\"nvvm.");
    output
        .has("membar.sys;")
        .has("atom.sys.shared.cas.b32")
        .has("atom.sys.shared.add.f64")
        .has("atom.cta.shared.add.u32");
    output.lacks("atomicrmw").lacks("cmpxchg").lacks(" fence ").lacks("load atomic").lacks("barrier.cta");
    output.has("@__nv_sinf(").has("@__nv_tanhf(").has("@__nv_fmodf(").lacks("llvm.sin").lacks("frem");
}

#[test]
fn cuda_9_gets_shuffles_as_ptx_and_no_attribute_that_it_cannot_read() {
    let output = Converted::new("features-cuda-22-O0", "nvvm-9.2");
    output.has("shfl.sync.bfly.b32").has("@__nv_floorf(").lacks("llvm.nvvm.shfl").lacks("convergent").lacks("optnone");
}

/// LLVM 7 has no name for `DebugDirectivesOnly`, and under any other kind ptxas would not optimize.
#[test]
fn debug_directives_stay_for_nvidias_llvm_7() {
    Converted::new("kernels-cuda-22-O2g", "nvvm-12.9").has("emissionKind: 3");
}

#[test]
fn a_gpu_before_pascal_gets_no_scoped_atomics() {
    Converted::new("features-cuda-22-O2", "nvvm-11.8 --arch sm_52")
        .has("atom.shared.cas.b64")
        .lacks("atom.sys")
        .lacks("atom.cta");
}

#[test]
fn blackwell_keeps_opaque_pointers_and_its_own_atomics() {
    let output = Converted::new("features-cuda-23-O2", "nvvm-13.5 --arch compute_100");
    output.has("!{ptr @bounded, !\"kernel\", i32 1}").has("fence seq_cst").lacks("barrier.cta.red");
}

#[rstest]
#[case("`llvm.nvvm.wgmma.fence.sync.aligned`, which needs sm_90")]
#[case("a global constructor")]
#[case("wider than 64 bits")]
#[case("an external name that PTX cannot spell")]
fn what_cannot_work_is_refused_by_name(#[case] reason: &str) {
    assert!(rejection("unsupported-22", "nvvm-12.9 --arch compute_80").contains(reason));
}

#[rstest]
fn code_for_another_machine_is_refused(#[values("nvvm-12.9", "spir-1.2", "metal")] target: &str) {
    assert!(rejection("pointees-22-O0", target).contains("the triple \"x86_64"));
}
