; from: 22
; to 4: refused size-limits
; to 22: no size-limits
define void @f(<65536 x i8> %v) {
  %r0 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r1 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r2 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r3 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r4 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r5 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r6 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r7 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r8 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r9 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r10 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  %r11 = call i8 @llvm.vector.reduce.smax.v65536i8(<65536 x i8> %v)
  ret void
}

; --- 4 ---
; refused: more expansion than the limit for a file of this size allows [size-limits]
