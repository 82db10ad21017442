//! Metal and QIR, which need little but the right pointee types.

use crate::Converted;

#[test]
fn air_is_wrapped_like_apples_own() {
    let output = Converted::new("air-22", "metal");
    let word = |index: usize| u32::from_le_bytes(output.bytes[4 * index..][..4].try_into().unwrap());
    assert_eq!([word(0), word(1), word(2), word(4)], [0x0B17_C0DE, 0, 20, u32::MAX]);
    assert_eq!(output.bytes.len(), (20 + word(3) as usize).next_multiple_of(16));
    assert_eq!(output.bytes, Converted::new("air-22", "metal").bytes);
}

#[test]
fn air_takes_pointees_from_its_metadata() {
    let output = Converted::new("air-22", "metal");
    assert_eq!(
        output.parameters("count"),
        ["float addrspace(1)*", "i32 addrspace(1)*", "<4 x i16> addrspace(1)*", "i32"]
    );
    assert_eq!(output.parameters("air.simdgroup_matrix_8x8_load.v64f16.p1f16")[0], "half addrspace(1)*");
    output.has("i32)* @count, !").has("getelementptr inbounds float, float addrspace(1)* %values");
}

#[test]
fn qubits_and_results_have_their_types_everywhere() {
    let output = Converted::new("bell-22", "qir-1");
    output.has("%Qubit = type opaque").has("%Result = type opaque").lacks("bitcast %").lacks("bitcast i8*");
    output.has("@__quantum__qis__mz__body(%Qubit* inttoptr (i64 1 to %Qubit*), %Result* inttoptr (i64 1 to %Result*))");
    output.has("define %Result* @measure(%Qubit* %qubit)").has("!\"qir_major_version\", i32 1}");
    assert_eq!(output.parameters("prepare"), ["%Qubit*", "%Qubit*"]);
    assert_eq!(output.parameters("__quantum__rt__result_record_output"), ["%Result*", "i8*"]);
}
