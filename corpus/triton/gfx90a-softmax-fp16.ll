; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu9.0a-amd-amdhsa"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

; Function Attrs: mustprogress norecurse nounwind willreturn
define amdgpu_kernel void @softmax(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree readnone captures(none) %1, ptr addrspace(1) inreg nofree writeonly captures(none) %2, i32 inreg %3, ptr addrspace(1) inreg nofree readnone captures(none) %4, ptr addrspace(1) inreg nofree readnone captures(none) %5) local_unnamed_addr #0 {
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %8 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %7)
  %9 = and i32 %8, 192
  %10 = and i32 %7, 63
  %11 = or disjoint i32 %9, %10
  %12 = shl nuw nsw i32 %11, 2
  %13 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %14 = mul i32 %3, %13
  %15 = add i32 %12, %14
  %16 = icmp slt i32 %12, %3
  br i1 %16, label %17, label %21

17:                                               ; preds = %6
  %18 = sext i32 %15 to i64
  %19 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %18
  %20 = load <4 x half>, ptr addrspace(1) %19, align 8
  br label %21

21:                                               ; preds = %17, %6
  %22 = phi <4 x half> [ %20, %17 ], [ splat (half -inf), %6 ]
  %23 = lshr exact i32 %9, 4
  %24 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %23
  %25 = shl nuw nsw i32 %7, 2
  %26 = and i32 %25, 12
  %27 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %26
  %28 = shufflevector <4 x half> %22, <4 x half> poison, <2 x i32> <i32 0, i32 1>
  %29 = fpext <2 x half> %28 to <2 x float>
  %30 = extractelement <2 x float> %29, i64 0
  %31 = extractelement <2 x float> %29, i64 1
  %32 = tail call float @llvm.maxnum.f32(float %30, float %31)
  %33 = shufflevector <4 x half> %22, <4 x half> poison, <2 x i32> <i32 2, i32 3>
  %34 = fpext <2 x half> %33 to <2 x float>
  %35 = extractelement <2 x float> %34, i64 0
  %36 = tail call float @llvm.maxnum.f32(float %32, float %35)
  %37 = extractelement <2 x float> %34, i64 1
  %38 = tail call float @llvm.maxnum.f32(float %36, float %37)
  %39 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %38, i32 280, i32 15, i32 15, i1 true)
  %40 = tail call float @llvm.maxnum.f32(float %38, float %39)
  %41 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %40, i32 276, i32 15, i32 15, i1 true)
  %42 = tail call float @llvm.maxnum.f32(float %40, float %41)
  %43 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %42, i32 274, i32 15, i32 15, i1 true)
  %44 = tail call float @llvm.maxnum.f32(float %42, float %43)
  %45 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %44, i32 273, i32 15, i32 15, i1 true)
  %46 = tail call float @llvm.maxnum.f32(float %44, float %45)
  %47 = tail call float @llvm.amdgcn.update.dpp.f32(float %46, float %46, i32 322, i32 10, i32 15, i1 true)
  %48 = tail call float @llvm.maxnum.f32(float %46, float %47)
  %49 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %48, i32 323, i32 15, i32 15, i1 true)
  %50 = tail call float @llvm.maxnum.f32(float %48, float %49)
  %51 = tail call float @llvm.amdgcn.readlane.f32(float %50, i32 63)
  %52 = insertelement <1 x float> poison, float %51, i64 0
  store <1 x float> %52, ptr addrspace(3) %24, align 4
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %53 = load <1 x float>, ptr addrspace(3) %27, align 4
  %54 = extractelement <1 x float> %53, i64 0
  %55 = bitcast float %54 to i32
  %56 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %55, i32 78, i32 15, i32 15, i1 true)
  %57 = bitcast i32 %56 to float
  %58 = tail call float @llvm.maxnum.f32(float %54, float %57)
  %59 = bitcast float %58 to i32
  %60 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %59, i32 177, i32 15, i32 15, i1 true)
  %61 = bitcast i32 %60 to float
  %62 = tail call float @llvm.maxnum.f32(float %58, float %61)
  %63 = insertelement <2 x float> poison, float %62, i64 0
  %64 = shufflevector <2 x float> %63, <2 x float> poison, <2 x i32> zeroinitializer
  %65 = fsub <2 x float> %29, %64
  %66 = fsub <2 x float> %34, %64
  %67 = fmul <2 x float> %65, splat (float f0x3FB8AA3B)
  %68 = tail call <2 x float> @llvm.exp2.v2f32(<2 x float> %67)
  %69 = fmul <2 x float> %66, splat (float f0x3FB8AA3B)
  %70 = tail call <2 x float> @llvm.exp2.v2f32(<2 x float> %69)
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %71 = fadd <2 x float> %68, %70
  %72 = extractelement <2 x float> %71, i64 0
  %73 = extractelement <2 x float> %71, i64 1
  %74 = fadd float %72, %73
  %75 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %74, i32 280, i32 15, i32 15, i1 true)
  %76 = fadd float %75, %74
  %77 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %76, i32 276, i32 15, i32 15, i1 true)
  %78 = fadd float %77, %76
  %79 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %78, i32 274, i32 15, i32 15, i1 true)
  %80 = fadd float %79, %78
  %81 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %80, i32 273, i32 15, i32 15, i1 true)
  %82 = fadd float %81, %80
  %83 = tail call float @llvm.amdgcn.update.dpp.f32(float %82, float %82, i32 322, i32 10, i32 15, i1 true)
  %84 = fadd float %83, %82
  %85 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %84, i32 323, i32 15, i32 15, i1 true)
  %86 = fadd float %85, %84
  %87 = tail call float @llvm.amdgcn.readlane.f32(float %86, i32 63)
  %88 = insertelement <1 x float> poison, float %87, i64 0
  store <1 x float> %88, ptr addrspace(3) %24, align 4
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %89 = load <1 x float>, ptr addrspace(3) %27, align 4
  %90 = extractelement <1 x float> %89, i64 0
  %91 = bitcast float %90 to i32
  %92 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %91, i32 78, i32 15, i32 15, i1 true)
  %93 = bitcast i32 %92 to float
  %94 = fadd float %90, %93
  %95 = bitcast float %94 to i32
  %96 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %95, i32 177, i32 15, i32 15, i1 true)
  br i1 %16, label %97, label %109

97:                                               ; preds = %21
  %98 = bitcast i32 %96 to float
  %99 = fadd float %94, %98
  %100 = insertelement <2 x float> poison, float %99, i64 0
  %101 = shufflevector <2 x float> %100, <2 x float> poison, <2 x i32> zeroinitializer
  %102 = fdiv <2 x float> %68, %101
  %103 = fptrunc <2 x float> %102 to <2 x half>
  %104 = fdiv <2 x float> %70, %101
  %105 = fptrunc <2 x float> %104 to <2 x half>
  %106 = shufflevector <2 x half> %103, <2 x half> %105, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %107 = sext i32 %15 to i64
  %108 = getelementptr [2 x i8], ptr addrspace(1) %2, i64 %107
  store <4 x half> %106, ptr addrspace(1) %108, align 8
  br label %109

109:                                              ; preds = %97, %21
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare float @llvm.amdgcn.update.dpp.f32(float, float, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #4

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #5

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #4

; Function Attrs: convergent nocallback nofree nounwind willreturn memory(none)
declare float @llvm.amdgcn.readlane.f32(float, i32) #6

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x float> @llvm.exp2.v2f32(<2 x float>) #7

attributes #0 = { mustprogress norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #3 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #5 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #6 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #7 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!2 = !{!"amdgpu-synchronize-as", !"local"}
