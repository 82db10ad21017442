; LLVM 22 bitcode
source_filename = "syntax"
target datalayout = "e-i64:64"
module asm ".globl marker"

%pair = type <{ i8, ptr }>
%"a b" = type opaque

$group = comdat largest

@0 = internal thread_local(initialexec) unnamed_addr constant [3 x i8] c"\22\5C\FF", section ".rodata.x", align 2
@"two words" = weak hidden addrspace(3) global %pair <{ i8 -1, ptr getelementptr inbounds inrange(-8, 8) (i8, ptr @wide, i64 8) }>, comdat($group), no_sanitize_address
@wide = global i256 u0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFE, code_model "large"
@floats = global { half, bfloat, float, float, double, x86_fp80, fp128, ppc_fp128 } { half 0xH3C00, bfloat 0xR4000, float 0.10000000149011612, float 0x7FF4000000000000, double 1.0e300, x86_fp80 0xK3FFFC000000000000001, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
@outside = external dllimport global %"a b"
@target = global ptr blockaddress(@jumps, %far)
@signed = global ptr ptrauth (ptr @wide, i32 2, i64 77, ptr null, ptr null)
@other = alias i256, ptr @wide
@chosen = ifunc void (), ptr @resolve

declare ptr @resolve_with(ptr captures(address, ret: address, provenance) initializes((0, 4), (8, 12)), i128 range(i128 -5, 18446744073709551616), float nofpclass(nan ninf)) #0

declare i32 @personality(...)

define ptr @resolve() prefix i32 7 {
  ret ptr null
}

define fastcc i32 @jumps(ptr byval(%pair) align 8 %p, i32 %n) gc "shadow-stack" {
entry:
  %slot = alloca i32, i32 %n, align 16
  %old = cmpxchg weak volatile ptr %slot, i32 0, i32 %n syncscope("agent") acq_rel monotonic, align 4
  %won = extractvalue { i32, i1 } %old, 1
  %sum = atomicrmw usub_sat ptr %slot, i32 1 seq_cst, align 4
  fence syncscope("singlethread") release
  switch i32 %sum, label %near [
    i32 1, label %far
  ]

near:
  callbr void asm sideeffect "jmp ${0:l}", "!i"()
          to label %last [label %far]

far:
  %lanes = shufflevector <2 x i32> <i32 1, i32 2>, <2 x i32> poison, <2 x i32> <i32 1, i32 poison>
  indirectbr ptr %p, [label %last]

last:
  %result = phi i32 [ 0, %near ], [ %sum, %far ]
  %less = icmp samesign ult i32 %result, 9
  ret i32 %result
}

define void @funclets() personality ptr @personality {
  invoke void @chosen()
          to label %done unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup

handler:
  %pad = catchpad within %switch [ptr null, i32 64]
  call void @chosen() [ "funclet"(token %pad) ]
  catchret from %pad to label %done

cleanup:
  %clean = cleanuppad within none []
  cleanupret from %clean unwind to caller

done:
  ret void
}

define void @forward(ptr %f, ...) {
  musttail call void (ptr, ...) %f(ptr %f, ...)
  ret void
}

attributes #0 = { allockind("alloc,zeroed") allocsize(1) memory(read, argmem: readwrite) alignstack=16 uwtable(sync) }

!odd\20name = !{!0, !1, !2}

!0 = distinct !{!0, null, !"text", ptr @wide}
!1 = !DIEnumerator(name: "big", value: 18446744073709551616, isUnsigned: true)
!2 = !DISubrange(count: 4, lowerBound: -1, stride: !DIExpression(DW_OP_constu, 6, DW_OP_deref))
