; from: 14
; to 12: refused unnamed-overloads
; to 13: no unnamed-overloads
%0 = type { i8 }
%1 = type { i16 }
declare <1 x %0*> @llvm.masked.load.v1p0s_s.p0v1p0s_s.0(<1 x %0*>*, i32, <1 x i1>, <1 x %0*>)
declare <1 x %1*> @llvm.masked.load.v1p0s_s.p0v1p0s_s.1(<1 x %1*>*, i32, <1 x i1>, <1 x %1*>)

; --- 12 ---
; refused: overloads of an intrinsic that differ only in structs without names needs LLVM 13 [unnamed-overloads]
