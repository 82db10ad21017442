; from: 22
; to 14: rewritten nvptx-expanded-atomics
; to 15: no nvptx-expanded-atomics
target triple = "nvptx64-nvidia-cuda"
define i8 @f(ptr %p, i8 %a, i32 %b) {
  %r = atomicrmw add ptr %p, i8 %a monotonic
  %nand = atomicrmw nand ptr %p, i32 %b monotonic
  %stays = atomicrmw add ptr %p, i32 %b monotonic
  ret i8 %r
}

; --- 14 ---
; LLVM 14 assembly
target triple = "nvptx64-nvidia-cuda"

define i8 @f(i32* %p, i8 %a, i32 %b) {
  %1 = bitcast i32* %p to i8*
  %2 = ptrtoint i32* %p to i64
  %3 = and i64 %2, 3
  %4 = sub i64 0, %3
  %5 = getelementptr i8, i8* %1, i64 %4
  %6 = bitcast i8* %5 to i32*
  %7 = trunc i64 %3 to i32
  %8 = mul i32 %7, 8
  %9 = load volatile i32, i32* %6
  br label %10

10:
  %11 = phi i32 [ %9, %0 ], [ %18, %10 ]
  %12 = lshr i32 %11, %8
  %r = trunc i32 %12 to i8
  %13 = add i8 %r, %a
  %14 = xor i8 %r, %13
  %15 = zext i8 %14 to i32
  %16 = shl i32 %15, %8
  %17 = xor i32 %11, %16
  %18 = call i32 asm sideeffect "atom.sys.cas.b32 $0, [$1], $2, $3;", "=r,l,r,r,~{memory}"(i8* %5, i32 %11, i32 %17) #0
  %19 = icmp eq i32 %18, %11
  br i1 %19, label %20, label %10

20:
  %21 = load volatile i32, i32* %p
  br label %22

22:
  %23 = phi i32 [ %21, %20 ], [ %29, %22 ]
  %nand = lshr i32 %23, 0
  %24 = and i32 %nand, %b
  %25 = xor i32 %24, -1
  %26 = xor i32 %nand, %25
  %27 = shl i32 %26, 0
  %28 = xor i32 %23, %27
  %29 = call i32 asm sideeffect "atom.sys.cas.b32 $0, [$1], $2, $3;", "=r,l,r,r,~{memory}"(i32* %p, i32 %23, i32 %28) #0
  %30 = icmp eq i32 %29, %23
  br i1 %30, label %31, label %22

31:
  %stays = atomicrmw add i32* %p, i32 %b monotonic
  ret i8 %r
}

attributes #0 = { convergent nounwind }
