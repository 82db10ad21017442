; from: 22
; to nvvm-12.9: rewritten nvvm-atomics
; to nvvm-12.9 --arch compute_52: rewritten nvvm-atomics
; to nvvm-13.5 --arch compute_100: no nvvm-atomics
define i32 @f(ptr %p, i8 %byte) {
  %a = atomicrmw sub ptr %p, i32 1 syncscope("block") acquire
  %b = cmpxchg ptr %p, i32 %a, i32 0 seq_cst monotonic
  %c = atomicrmw add ptr %p, i8 %byte monotonic
  %d = atomicrmw usub_sat ptr %p, i32 1 monotonic
  fence syncscope("device") release
  store atomic i32 0, ptr %p release, align 4
  %e = load atomic i32, ptr %p acquire, align 4
  ret i32 %e
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32* %p, i8 %byte) {
  %1 = bitcast i32* %p to i8*
  %2 = sub i32 0, 1
  %a = call i32 asm sideeffect "atom.cta.add.u32 $0, [$1], $2;", "=r,l,r,~{memory}"(i32* %p, i32 %2) #0
  call void asm sideeffect "membar.cta;", "~{memory}"() #0
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  %3 = call i32 asm sideeffect "atom.sys.cas.b32 $0, [$1], $2, $3;", "=r,l,r,r,~{memory}"(i32* %p, i32 %a, i32 0) #0
  %4 = icmp eq i32 %3, %a
  %5 = insertvalue { i32, i1 } undef, i32 %3, 0
  %b = insertvalue { i32, i1 } %5, i1 %4, 1
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  %6 = ptrtoint i32* %p to i64
  %7 = and i64 %6, 3
  %8 = sub i64 0, %7
  %9 = getelementptr i8, i8* %1, i64 %8
  %10 = bitcast i8* %9 to i32*
  %11 = trunc i64 %7 to i32
  %12 = mul i32 %11, 8
  %13 = load volatile i32, i32* %10
  br label %14

; <label>:14:
  %15 = phi i32 [ %13, %0 ], [ %22, %14 ]
  %16 = lshr i32 %15, %12
  %c = trunc i32 %16 to i8
  %17 = add i8 %c, %byte
  %18 = xor i8 %c, %17
  %19 = zext i8 %18 to i32
  %20 = shl i32 %19, %12
  %21 = xor i32 %15, %20
  %22 = call i32 asm sideeffect "atom.sys.cas.b32 $0, [$1], $2, $3;", "=r,l,r,r,~{memory}"(i8* %9, i32 %15, i32 %21) #0
  %23 = icmp eq i32 %22, %15
  br i1 %23, label %24, label %14

; <label>:24:
  br label %25

; <label>:25:
  %d = phi i32 [ 0, %24 ], [ %33, %25 ]
  %26 = icmp ugt i32 %d, 1
  %27 = select i1 %26, i32 %d, i32 1
  %28 = sub i32 %27, 1
  %29 = call i32 asm sideeffect "atom.sys.cas.b32 $0, [$1], $2, $3;", "=r,l,r,r,~{memory}"(i32* %p, i32 %d, i32 %28) #0
  %30 = icmp eq i32 %29, %d
  %31 = insertvalue { i32, i1 } undef, i32 %29, 0
  %32 = insertvalue { i32, i1 } %31, i1 %30, 1
  %33 = extractvalue { i32, i1 } %32, 0
  %34 = extractvalue { i32, i1 } %32, 1
  br i1 %34, label %35, label %25

; <label>:35:
  call void asm sideeffect "membar.gl;", "~{memory}"() #0
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  store volatile i32 0, i32* %p, align 4
  %e = load volatile i32, i32* %p, align 4
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  ret i32 %e
}

attributes #0 = { convergent nounwind }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}

; --- nvvm-12.9 --arch compute_52 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32* %p, i8 %byte) {
  %1 = bitcast i32* %p to i8*
  %2 = sub i32 0, 1
  %a = call i32 asm sideeffect "atom.add.u32 $0, [$1], $2;", "=r,l,r,~{memory}"(i32* %p, i32 %2) #0
  call void asm sideeffect "membar.cta;", "~{memory}"() #0
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  %3 = call i32 asm sideeffect "atom.cas.b32 $0, [$1], $2, $3;", "=r,l,r,r,~{memory}"(i32* %p, i32 %a, i32 0) #0
  %4 = icmp eq i32 %3, %a
  %5 = insertvalue { i32, i1 } undef, i32 %3, 0
  %b = insertvalue { i32, i1 } %5, i1 %4, 1
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  %6 = ptrtoint i32* %p to i64
  %7 = and i64 %6, 3
  %8 = sub i64 0, %7
  %9 = getelementptr i8, i8* %1, i64 %8
  %10 = bitcast i8* %9 to i32*
  %11 = trunc i64 %7 to i32
  %12 = mul i32 %11, 8
  %13 = load volatile i32, i32* %10
  br label %14

; <label>:14:
  %15 = phi i32 [ %13, %0 ], [ %22, %14 ]
  %16 = lshr i32 %15, %12
  %c = trunc i32 %16 to i8
  %17 = add i8 %c, %byte
  %18 = xor i8 %c, %17
  %19 = zext i8 %18 to i32
  %20 = shl i32 %19, %12
  %21 = xor i32 %15, %20
  %22 = call i32 asm sideeffect "atom.cas.b32 $0, [$1], $2, $3;", "=r,l,r,r,~{memory}"(i8* %9, i32 %15, i32 %21) #0
  %23 = icmp eq i32 %22, %15
  br i1 %23, label %24, label %14

; <label>:24:
  br label %25

; <label>:25:
  %d = phi i32 [ 0, %24 ], [ %33, %25 ]
  %26 = icmp ugt i32 %d, 1
  %27 = select i1 %26, i32 %d, i32 1
  %28 = sub i32 %27, 1
  %29 = call i32 asm sideeffect "atom.cas.b32 $0, [$1], $2, $3;", "=r,l,r,r,~{memory}"(i32* %p, i32 %d, i32 %28) #0
  %30 = icmp eq i32 %29, %d
  %31 = insertvalue { i32, i1 } undef, i32 %29, 0
  %32 = insertvalue { i32, i1 } %31, i1 %30, 1
  %33 = extractvalue { i32, i1 } %32, 0
  %34 = extractvalue { i32, i1 } %32, 1
  br i1 %34, label %35, label %25

; <label>:35:
  call void asm sideeffect "membar.gl;", "~{memory}"() #0
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  store volatile i32 0, i32* %p, align 4
  %e = load volatile i32, i32* %p, align 4
  call void asm sideeffect "membar.sys;", "~{memory}"() #0
  ret i32 %e
}

attributes #0 = { convergent nounwind }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
