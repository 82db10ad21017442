; QIR 2: a Bell pair, behind two layers of functions that only pass their qubits on.
@label = internal constant [2 x i8] c"r\00"

define void @main() #0 {
  call void @__quantum__rt__initialize(ptr null)
  call void @prepare(ptr null, ptr inttoptr (i64 1 to ptr))
  call void @__quantum__qis__mz__body(ptr inttoptr (i64 1 to ptr), ptr inttoptr (i64 1 to ptr))
  call void @__quantum__rt__result_record_output(ptr inttoptr (i64 1 to ptr), ptr @label)
  %spare = call ptr @__quantum__rt__qubit_allocate()
  %result = call ptr @measure(ptr %spare)
  %is_one = call i1 @__quantum__rt__read_result(ptr %result)
  call void @__quantum__rt__qubit_release(ptr %spare)
  ret void
}

define void @prepare(ptr %first, ptr %second) {
  call void @__quantum__qis__h__body(ptr %first)
  call void @entangle(ptr %first, ptr %second)
  ret void
}

define void @entangle(ptr %control, ptr %target) {
  call void @__quantum__qis__cnot__body(ptr %control, ptr %target)
  ret void
}

define ptr @measure(ptr %qubit) {
  call void @__quantum__qis__rx__body(double 0.5, ptr %qubit)
  %result = call ptr @__quantum__qis__m__body(ptr %qubit)
  ret ptr %result
}

declare void @__quantum__qis__h__body(ptr)
declare void @__quantum__qis__rx__body(double, ptr)
declare void @__quantum__qis__cnot__body(ptr, ptr)
declare void @__quantum__qis__mz__body(ptr, ptr writeonly)
declare ptr @__quantum__qis__m__body(ptr)
declare void @__quantum__rt__initialize(ptr)
declare ptr @__quantum__rt__qubit_allocate()
declare void @__quantum__rt__qubit_release(ptr)
declare i1 @__quantum__rt__read_result(ptr)
declare void @__quantum__rt__result_record_output(ptr, ptr)

attributes #0 = { "entry_point" }

!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"qir_major_version", i32 2}
!1 = !{i32 7, !"qir_minor_version", i32 1}
