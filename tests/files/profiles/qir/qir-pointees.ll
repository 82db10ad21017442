; from: 22
; to qir-1: encoded qir-pointees
; to 14: no qir-pointees
declare void @__quantum__qis__mz__body(ptr, ptr)
declare void @__quantum__qis__x__ctl(ptr, ptr)
declare void @__quantum__rt__result_record_output(ptr, ptr)
declare ptr @__quantum__rt__bigint_to_string(ptr)

; --- qir-1 ---
; LLVM 14 assembly
%Qubit = type opaque
%Result = type opaque
%Array = type opaque
%String = type opaque
%BigInt = type opaque

declare void @__quantum__qis__mz__body(%Qubit*, %Result*)

declare void @__quantum__qis__x__ctl(%Array*, %Qubit*)

declare void @__quantum__rt__result_record_output(%Result*, i8*)

declare %String* @__quantum__rt__bigint_to_string(%BigInt*)
