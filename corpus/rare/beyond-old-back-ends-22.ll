; 7 lacks: comdat
; 12 reports: a `nodeduplicate` comdat in ELF
; 14 has: $counters = comdat nodeduplicate
; 3.8 has: ret i8* %object
; 7 has: @llvm.launder.invariant.group
target triple = "x86_64-unknown-linux-gnu"
$counters = comdat nodeduplicate
@counters = global i64 0, comdat
define ptr @f(ptr %object) {
  %fresh = call ptr @llvm.launder.invariant.group.p0(ptr %object)
  ret ptr %fresh
}
