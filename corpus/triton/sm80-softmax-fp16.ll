; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-p101:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @softmax(ptr addrspace(1) %0, ptr addrspace(1) nofree readnone captures(none) %1, ptr addrspace(1) %2, i32 %3, ptr addrspace(1) nofree readnone captures(none) %4, ptr addrspace(1) nofree readnone captures(none) %5) local_unnamed_addr #0 {
  %7 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %8 = shl nuw nsw i32 %7, 3
  %9 = and i32 %8, 1016
  %10 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %11 = mul i32 %3, %10
  %12 = add i32 %11, %9
  %13 = icmp slt i32 %9, %3
  %14 = sext i32 %12 to i64
  %15 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %14
  %16 = tail call { i32, i32, i32, i32 } asm sideeffect "@$9 ld.global.v4.b32 { $0, $1, $2, $3 }, [ $8 + 0 ];", "=r,=r,=r,=r,0,1,2,3,l,b"(i32 -67044352, i32 -67044352, i32 -67044352, i32 -67044352, ptr addrspace(1) %15, i1 %13) #7
  %17 = extractvalue { i32, i32, i32, i32 } %16, 0
  %18 = bitcast i32 %17 to <2 x half>
  %19 = extractvalue { i32, i32, i32, i32 } %16, 1
  %20 = bitcast i32 %19 to <2 x half>
  %21 = extractvalue { i32, i32, i32, i32 } %16, 2
  %22 = bitcast i32 %21 to <2 x half>
  %23 = extractvalue { i32, i32, i32, i32 } %16, 3
  %24 = bitcast i32 %23 to <2 x half>
  %25 = extractelement <2 x half> %18, i64 0
  %26 = extractelement <2 x half> %18, i64 1
  %27 = extractelement <2 x half> %20, i64 0
  %28 = extractelement <2 x half> %20, i64 1
  %29 = extractelement <2 x half> %22, i64 0
  %30 = extractelement <2 x half> %22, i64 1
  %31 = extractelement <2 x half> %24, i64 0
  %32 = extractelement <2 x half> %24, i64 1
  %33 = fpext half %25 to float
  %34 = fpext half %26 to float
  %35 = fpext half %27 to float
  %36 = fpext half %28 to float
  %37 = fpext half %29 to float
  %38 = fpext half %30 to float
  %39 = fpext half %31 to float
  %40 = fpext half %32 to float
  %41 = tail call float @llvm.maxnum.f32(float %33, float %34)
  %42 = tail call float @llvm.maxnum.f32(float %35, float %36)
  %43 = tail call float @llvm.maxnum.f32(float %37, float %38)
  %44 = tail call float @llvm.maxnum.f32(float %39, float %40)
  %45 = tail call float @llvm.maxnum.f32(float %41, float %42)
  %46 = tail call float @llvm.maxnum.f32(float %43, float %44)
  %47 = tail call float @llvm.maxnum.f32(float %45, float %46)
  %48 = bitcast float %47 to i32
  %49 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %48, i32 16, i32 31)
  %50 = bitcast i32 %49 to float
  %51 = tail call float @llvm.maxnum.f32(float %47, float %50)
  %52 = bitcast float %51 to i32
  %53 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %52, i32 8, i32 31)
  %54 = bitcast i32 %53 to float
  %55 = tail call float @llvm.maxnum.f32(float %51, float %54)
  %56 = bitcast float %55 to i32
  %57 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %56, i32 4, i32 31)
  %58 = bitcast i32 %57 to float
  %59 = tail call float @llvm.maxnum.f32(float %55, float %58)
  %60 = bitcast float %59 to i32
  %61 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %60, i32 2, i32 31)
  %62 = bitcast i32 %61 to float
  %63 = tail call float @llvm.maxnum.f32(float %59, float %62)
  %64 = bitcast float %63 to i32
  %65 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %64, i32 1, i32 31)
  %66 = bitcast i32 %65 to float
  %67 = tail call float @llvm.maxnum.f32(float %63, float %66)
  %68 = lshr i32 %7, 3
  %69 = and i32 %68, 12
  %70 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %69
  store float %67, ptr addrspace(3) %70, align 4
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %71 = shl nuw nsw i32 %7, 2
  %72 = and i32 %71, 12
  %73 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %72
  %74 = load i32, ptr addrspace(3) %73, align 4
  %75 = bitcast i32 %74 to float
  %76 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %74, i32 2, i32 31)
  %77 = bitcast i32 %76 to float
  %78 = tail call float @llvm.maxnum.f32(float %75, float %77)
  %79 = bitcast float %78 to i32
  %80 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %79, i32 1, i32 31)
  %81 = bitcast i32 %80 to float
  %82 = tail call float @llvm.maxnum.f32(float %78, float %81)
  %83 = fsub float %33, %82
  %84 = fsub float %34, %82
  %85 = fsub float %35, %82
  %86 = fsub float %36, %82
  %87 = fsub float %37, %82
  %88 = fsub float %38, %82
  %89 = fsub float %39, %82
  %90 = fsub float %40, %82
  %91 = fmul float %83, f0x3FB8AA3B
  %92 = tail call float @llvm.nvvm.ex2.approx.f32(float %91)
  %93 = fmul float %84, f0x3FB8AA3B
  %94 = tail call float @llvm.nvvm.ex2.approx.f32(float %93)
  %95 = fmul float %85, f0x3FB8AA3B
  %96 = tail call float @llvm.nvvm.ex2.approx.f32(float %95)
  %97 = fmul float %86, f0x3FB8AA3B
  %98 = tail call float @llvm.nvvm.ex2.approx.f32(float %97)
  %99 = fmul float %87, f0x3FB8AA3B
  %100 = tail call float @llvm.nvvm.ex2.approx.f32(float %99)
  %101 = fmul float %88, f0x3FB8AA3B
  %102 = tail call float @llvm.nvvm.ex2.approx.f32(float %101)
  %103 = fmul float %89, f0x3FB8AA3B
  %104 = tail call float @llvm.nvvm.ex2.approx.f32(float %103)
  %105 = fmul float %90, f0x3FB8AA3B
  %106 = tail call float @llvm.nvvm.ex2.approx.f32(float %105)
  %107 = getelementptr [2 x i8], ptr addrspace(1) %2, i64 %14
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %108 = fadd float %92, %94
  %109 = fadd float %96, %98
  %110 = fadd float %100, %102
  %111 = fadd float %104, %106
  %112 = fadd float %108, %109
  %113 = fadd float %110, %111
  %114 = fadd float %112, %113
  %115 = bitcast float %114 to i32
  %116 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %115, i32 16, i32 31)
  %117 = bitcast i32 %116 to float
  %118 = fadd float %114, %117
  %119 = bitcast float %118 to i32
  %120 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %119, i32 8, i32 31)
  %121 = bitcast i32 %120 to float
  %122 = fadd float %118, %121
  %123 = bitcast float %122 to i32
  %124 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %123, i32 4, i32 31)
  %125 = bitcast i32 %124 to float
  %126 = fadd float %122, %125
  %127 = bitcast float %126 to i32
  %128 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %127, i32 2, i32 31)
  %129 = bitcast i32 %128 to float
  %130 = fadd float %126, %129
  %131 = bitcast float %130 to i32
  %132 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %131, i32 1, i32 31)
  %133 = bitcast i32 %132 to float
  %134 = fadd float %130, %133
  store float %134, ptr addrspace(3) %70, align 4
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %135 = load i32, ptr addrspace(3) %73, align 4
  %136 = bitcast i32 %135 to float
  %137 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %135, i32 2, i32 31)
  %138 = bitcast i32 %137 to float
  %139 = fadd float %136, %138
  %140 = bitcast float %139 to i32
  %141 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %140, i32 1, i32 31)
  %142 = bitcast i32 %141 to float
  %143 = fadd float %139, %142
  %144 = tail call float @llvm.nvvm.div.full(float %92, float %143)
  %145 = tail call float @llvm.nvvm.div.full(float %94, float %143)
  %146 = tail call float @llvm.nvvm.div.full(float %96, float %143)
  %147 = tail call float @llvm.nvvm.div.full(float %98, float %143)
  %148 = tail call float @llvm.nvvm.div.full(float %100, float %143)
  %149 = tail call float @llvm.nvvm.div.full(float %102, float %143)
  %150 = tail call float @llvm.nvvm.div.full(float %104, float %143)
  %151 = tail call float @llvm.nvvm.div.full(float %106, float %143)
  %152 = fptrunc float %144 to half
  %153 = fptrunc float %145 to half
  %154 = fptrunc float %146 to half
  %155 = fptrunc float %147 to half
  %156 = fptrunc float %148 to half
  %157 = fptrunc float %149 to half
  %158 = fptrunc float %150 to half
  %159 = fptrunc float %151 to half
  %160 = insertelement <2 x half> poison, half %152, i64 0
  %161 = insertelement <2 x half> %160, half %153, i64 1
  %162 = bitcast <2 x half> %161 to i32
  %163 = insertelement <2 x half> poison, half %154, i64 0
  %164 = insertelement <2 x half> %163, half %155, i64 1
  %165 = bitcast <2 x half> %164 to i32
  %166 = insertelement <2 x half> poison, half %156, i64 0
  %167 = insertelement <2 x half> %166, half %157, i64 1
  %168 = bitcast <2 x half> %167 to i32
  %169 = insertelement <2 x half> poison, half %158, i64 0
  %170 = insertelement <2 x half> %169, half %159, i64 1
  %171 = bitcast <2 x half> %170 to i32
  tail call void asm sideeffect "@$5 st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l,b"(i32 %162, i32 %165, i32 %168, i32 %171, ptr addrspace(1) %107, i1 %13) #7
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #2

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.shfl.sync.bfly.i32(i32, i32, i32, i32) #3

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.ex2.approx.f32(float) #5

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.div.full(float, float) #6

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #4 = { convergent nocallback nounwind }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #6 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
attributes #7 = { nounwind }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
