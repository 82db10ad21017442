; 12 has: declare <2 x i8*> @f(<2 x i8*>, i8* align 8)
; 14 has: declare align 4 <2 x i8*> @f(<2 x i8*> align 4, i8* align 8)
declare align 4 <2 x ptr> @f(<2 x ptr> align 4, ptr align 8)
