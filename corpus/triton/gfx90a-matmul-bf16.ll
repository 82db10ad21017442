; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu9.0a-amd-amdhsa"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: norecurse nounwind
define amdgpu_kernel void @matmul(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree readonly captures(none) %1, ptr addrspace(1) inreg nofree writeonly captures(none) %2, i32 inreg %3, ptr addrspace(1) inreg nofree readnone captures(none) %4, ptr addrspace(1) inreg nofree readnone captures(none) %5) local_unnamed_addr #0 {
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %8 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %7)
  %9 = and i32 %8, 192
  %10 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %11 = shl i32 %10, 6
  %12 = and i32 %7, 63
  %13 = or disjoint i32 %9, %12
  %14 = lshr i32 %13, 2
  %15 = and i32 %7, 31
  %16 = and i32 %8, 128
  %17 = lshr exact i32 %16, 2
  %18 = or disjoint i32 %14, %11
  %19 = or disjoint i32 %17, %11
  %20 = or disjoint i32 %19, %15
  %21 = tail call i32 @llvm.amdgcn.workgroup.id.y()
  %22 = shl i32 %21, 6
  %23 = and i32 %7, 32
  %24 = lshr exact i32 %23, 3
  %25 = and i32 %8, 64
  %26 = lshr exact i32 %25, 1
  %27 = or disjoint i32 %26, %24
  %28 = shl nuw nsw i32 %7, 3
  %29 = and i32 %28, 56
  %30 = or disjoint i32 %27, %22
  %31 = or disjoint i32 %30, 16
  %32 = or disjoint i32 %29, %22
  %33 = and i32 %28, 24
  %34 = lshr i32 %13, 3
  %35 = mul i32 %18, %3
  %36 = sext i32 %35 to i64
  %37 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %36
  %38 = icmp slt i32 %33, %3
  br i1 %38, label %39, label %43

39:                                               ; preds = %6
  %40 = zext nneg i32 %33 to i64
  %41 = getelementptr [2 x i8], ptr addrspace(1) %37, i64 %40
  %42 = load <8 x bfloat>, ptr addrspace(1) %41, align 16
  br label %43

43:                                               ; preds = %39, %6
  %44 = phi <8 x bfloat> [ %42, %39 ], [ zeroinitializer, %6 ]
  %45 = icmp slt i32 %34, %3
  br i1 %45, label %46, label %53

46:                                               ; preds = %43
  %47 = mul i32 %34, %3
  %48 = sext i32 %47 to i64
  %49 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %48
  %50 = sext i32 %32 to i64
  %51 = getelementptr [2 x i8], ptr addrspace(1) %49, i64 %50
  %52 = load <8 x bfloat>, ptr addrspace(1) %51, align 16
  br label %53

53:                                               ; preds = %46, %43
  %54 = phi <8 x bfloat> [ %52, %46 ], [ zeroinitializer, %43 ]
  %55 = shl nuw nsw i32 %13, 4
  %56 = and i32 %7, 56
  %57 = xor i32 %55, %56
  %58 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %57
  %59 = shufflevector <8 x bfloat> %44, <8 x bfloat> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x bfloat> %59, ptr addrspace(3) %58, align 8
  %60 = xor i32 %57, 8
  %61 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %60
  %62 = shufflevector <8 x bfloat> %44, <8 x bfloat> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  store <4 x bfloat> %62, ptr addrspace(3) %61, align 8
  %63 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %55
  store <8 x bfloat> %54, ptr addrspace(3) %63, align 16
  %64 = add i32 %3, -32
  %65 = icmp sgt i32 %64, 0
  br i1 %65, label %.lr.ph, label %._crit_edge

.lr.ph:                                           ; preds = %53
  %66 = shl nuw nsw i32 %15, 6
  %67 = shl nuw nsw i32 %7, 2
  %68 = and i32 %67, 56
  %69 = lshr exact i32 %23, 2
  %70 = shl nuw nsw i32 %16, 4
  %71 = or disjoint i32 %70, %66
  %72 = xor i32 %68, %69
  %73 = or disjoint i32 %71, %72
  %74 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %73
  %75 = xor i32 %73, 16
  %76 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %75
  %77 = xor i32 %73, 32
  %78 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %77
  %79 = xor i32 %73, 48
  %80 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %79
  %81 = sext i32 %32 to i64
  %invariant.gep = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %81
  %82 = shl nuw nsw i32 %15, 1
  %83 = shl nuw nsw i32 %23, 4
  %84 = or disjoint i32 %33, 32
  %85 = or disjoint i32 %34, 32
  %86 = icmp slt i32 %84, %3
  br i1 %86, label %87, label %91

87:                                               ; preds = %.lr.ph
  %88 = zext nneg i32 %84 to i64
  %89 = getelementptr [2 x i8], ptr addrspace(1) %37, i64 %88
  %90 = load <8 x bfloat>, ptr addrspace(1) %89, align 16
  br label %91

91:                                               ; preds = %87, %.lr.ph
  %92 = phi <8 x bfloat> [ %90, %87 ], [ zeroinitializer, %.lr.ph ]
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %93 = load <4 x i16>, ptr addrspace(3) %74, align 8
  %94 = load <4 x i16>, ptr addrspace(3) %76, align 8
  %95 = load <4 x i16>, ptr addrspace(3) %78, align 8
  %96 = load <4 x i16>, ptr addrspace(3) %80, align 8
  %97 = icmp slt i32 %85, %3
  br i1 %97, label %98, label %102

98:                                               ; preds = %91
  %99 = mul i32 %85, %3
  %100 = sext i32 %99 to i64
  %gep.peel = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep, i64 %100
  %101 = load <8 x bfloat>, ptr addrspace(1) %gep.peel, align 16
  br label %102

102:                                              ; preds = %98, %91
  %103 = phi <8 x bfloat> [ %101, %98 ], [ zeroinitializer, %91 ]
  %104 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %83
  %105 = getelementptr inbounds nuw i8, ptr addrspace(3) %104, i32 %82
  %106 = getelementptr inbounds nuw i8, ptr addrspace(3) %105, i32 %25
  %107 = load <1 x i16>, ptr addrspace(3) %106, align 2
  %108 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 128
  %109 = load <1 x i16>, ptr addrspace(3) %108, align 2
  %110 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 256
  %111 = load <1 x i16>, ptr addrspace(3) %110, align 2
  %112 = shufflevector <1 x i16> %111, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %113 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 384
  %114 = load <1 x i16>, ptr addrspace(3) %113, align 2
  %115 = shufflevector <1 x i16> %114, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %116 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 1024
  %117 = load <1 x i16>, ptr addrspace(3) %116, align 2
  %118 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 1152
  %119 = load <1 x i16>, ptr addrspace(3) %118, align 2
  %120 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 1280
  %121 = load <1 x i16>, ptr addrspace(3) %120, align 2
  %122 = shufflevector <1 x i16> %121, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %123 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 1408
  %124 = load <1 x i16>, ptr addrspace(3) %123, align 2
  %125 = shufflevector <1 x i16> %124, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %126 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 2048
  %127 = load <1 x i16>, ptr addrspace(3) %126, align 2
  %128 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 2176
  %129 = load <1 x i16>, ptr addrspace(3) %128, align 2
  %130 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 2304
  %131 = load <1 x i16>, ptr addrspace(3) %130, align 2
  %132 = shufflevector <1 x i16> %131, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %133 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 2432
  %134 = load <1 x i16>, ptr addrspace(3) %133, align 2
  %135 = shufflevector <1 x i16> %134, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %136 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 3072
  %137 = load <1 x i16>, ptr addrspace(3) %136, align 2
  %138 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 3200
  %139 = load <1 x i16>, ptr addrspace(3) %138, align 2
  %140 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 3328
  %141 = load <1 x i16>, ptr addrspace(3) %140, align 2
  %142 = shufflevector <1 x i16> %141, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %143 = getelementptr inbounds nuw i8, ptr addrspace(3) %106, i32 3456
  %144 = load <1 x i16>, ptr addrspace(3) %143, align 2
  %145 = shufflevector <1 x i16> %144, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %146 = shufflevector <1 x i16> %107, <1 x i16> %109, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %147 = shufflevector <4 x i16> %146, <4 x i16> %112, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %148 = shufflevector <4 x i16> %147, <4 x i16> %115, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %149 = shufflevector <1 x i16> %117, <1 x i16> %119, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %150 = shufflevector <4 x i16> %149, <4 x i16> %122, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %151 = shufflevector <4 x i16> %150, <4 x i16> %125, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %152 = shufflevector <1 x i16> %127, <1 x i16> %129, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %153 = shufflevector <4 x i16> %152, <4 x i16> %132, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %154 = shufflevector <4 x i16> %153, <4 x i16> %135, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %155 = shufflevector <1 x i16> %137, <1 x i16> %139, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %156 = shufflevector <4 x i16> %155, <4 x i16> %142, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %157 = shufflevector <4 x i16> %156, <4 x i16> %145, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %158 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %148, <4 x i16> %93, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %159 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %151, <4 x i16> %94, <16 x float> %158, i32 0, i32 0, i32 0)
  %160 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %154, <4 x i16> %95, <16 x float> %159, i32 0, i32 0, i32 0)
  %161 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %157, <4 x i16> %96, <16 x float> %160, i32 0, i32 0, i32 0)
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %162 = shufflevector <8 x bfloat> %92, <8 x bfloat> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x bfloat> %162, ptr addrspace(3) %58, align 8
  %163 = shufflevector <8 x bfloat> %92, <8 x bfloat> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  store <4 x bfloat> %163, ptr addrspace(3) %61, align 8
  store <8 x bfloat> %103, ptr addrspace(3) %63, align 16
  %164 = icmp samesign ugt i32 %64, 32
  %165 = shufflevector <16 x float> %161, <16 x float> poison, <2 x i32> <i32 8, i32 9>
  %166 = shufflevector <16 x float> %161, <16 x float> poison, <2 x i32> <i32 10, i32 11>
  %167 = shufflevector <16 x float> %161, <16 x float> poison, <2 x i32> <i32 12, i32 13>
  %168 = shufflevector <16 x float> %161, <16 x float> poison, <2 x i32> <i32 14, i32 15>
  %169 = shufflevector <16 x float> %161, <16 x float> poison, <2 x i32> <i32 0, i32 1>
  %170 = shufflevector <16 x float> %161, <16 x float> poison, <2 x i32> <i32 2, i32 3>
  %171 = shufflevector <16 x float> %161, <16 x float> poison, <2 x i32> <i32 4, i32 5>
  %172 = shufflevector <16 x float> %161, <16 x float> poison, <2 x i32> <i32 6, i32 7>
  br i1 %164, label %.peel.next, label %._crit_edge

.peel.next:                                       ; preds = %102
  %173 = extractelement <16 x float> %161, i64 15
  %174 = extractelement <16 x float> %161, i64 14
  %175 = extractelement <16 x float> %161, i64 13
  %176 = extractelement <16 x float> %161, i64 12
  %177 = extractelement <16 x float> %161, i64 11
  %178 = extractelement <16 x float> %161, i64 10
  %179 = extractelement <16 x float> %161, i64 9
  %180 = extractelement <16 x float> %161, i64 8
  %181 = extractelement <16 x float> %161, i64 7
  %182 = extractelement <16 x float> %161, i64 6
  %183 = extractelement <16 x float> %161, i64 5
  %184 = extractelement <16 x float> %161, i64 4
  %185 = extractelement <16 x float> %161, i64 3
  %186 = extractelement <16 x float> %161, i64 2
  %187 = extractelement <16 x float> %161, i64 1
  %188 = extractelement <16 x float> %161, i64 0
  %189 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %83
  %190 = getelementptr inbounds nuw i8, ptr addrspace(3) %189, i32 %82
  %191 = getelementptr inbounds nuw i8, ptr addrspace(3) %190, i32 %25
  %192 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 128
  %193 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 256
  %194 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 384
  %195 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 1024
  %196 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 1152
  %197 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 1280
  %198 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 1408
  %199 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 2048
  %200 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 2176
  %201 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 2304
  %202 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 2432
  %203 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 3072
  %204 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 3200
  %205 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 3328
  %206 = getelementptr inbounds nuw i8, ptr addrspace(3) %191, i32 3456
  br label %207

207:                                              ; preds = %.peel.next, %244
  %208 = phi float [ %188, %.peel.next ], [ %302, %244 ]
  %209 = phi float [ %187, %.peel.next ], [ %303, %244 ]
  %210 = phi float [ %186, %.peel.next ], [ %304, %244 ]
  %211 = phi float [ %185, %.peel.next ], [ %305, %244 ]
  %212 = phi float [ %184, %.peel.next ], [ %306, %244 ]
  %213 = phi float [ %183, %.peel.next ], [ %307, %244 ]
  %214 = phi float [ %182, %.peel.next ], [ %308, %244 ]
  %215 = phi float [ %181, %.peel.next ], [ %309, %244 ]
  %216 = phi float [ %180, %.peel.next ], [ %310, %244 ]
  %217 = phi float [ %179, %.peel.next ], [ %311, %244 ]
  %218 = phi float [ %178, %.peel.next ], [ %312, %244 ]
  %219 = phi float [ %177, %.peel.next ], [ %313, %244 ]
  %220 = phi float [ %176, %.peel.next ], [ %314, %244 ]
  %221 = phi float [ %175, %.peel.next ], [ %315, %244 ]
  %222 = phi float [ %174, %.peel.next ], [ %316, %244 ]
  %223 = phi float [ %173, %.peel.next ], [ %317, %244 ]
  %224 = phi i32 [ 32, %.peel.next ], [ %225, %244 ]
  %225 = add i32 %224, 32
  %226 = or disjoint i32 %225, %33
  %227 = or disjoint i32 %225, %34
  %228 = icmp slt i32 %226, %3
  br i1 %228, label %229, label %233

229:                                              ; preds = %207
  %230 = sext i32 %226 to i64
  %231 = getelementptr [2 x i8], ptr addrspace(1) %37, i64 %230
  %232 = load <8 x bfloat>, ptr addrspace(1) %231, align 16
  br label %233

233:                                              ; preds = %229, %207
  %234 = phi <8 x bfloat> [ %232, %229 ], [ zeroinitializer, %207 ]
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %235 = load <4 x i16>, ptr addrspace(3) %74, align 8
  %236 = load <4 x i16>, ptr addrspace(3) %76, align 8
  %237 = load <4 x i16>, ptr addrspace(3) %78, align 8
  %238 = load <4 x i16>, ptr addrspace(3) %80, align 8
  %239 = icmp slt i32 %227, %3
  br i1 %239, label %240, label %244

240:                                              ; preds = %233
  %241 = mul i32 %227, %3
  %242 = sext i32 %241 to i64
  %gep = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep, i64 %242
  %243 = load <8 x bfloat>, ptr addrspace(1) %gep, align 16
  br label %244

244:                                              ; preds = %240, %233
  %245 = phi <8 x bfloat> [ %243, %240 ], [ zeroinitializer, %233 ]
  %246 = load <1 x i16>, ptr addrspace(3) %191, align 2
  %247 = load <1 x i16>, ptr addrspace(3) %192, align 2
  %248 = load <1 x i16>, ptr addrspace(3) %193, align 2
  %249 = shufflevector <1 x i16> %248, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %250 = load <1 x i16>, ptr addrspace(3) %194, align 2
  %251 = shufflevector <1 x i16> %250, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %252 = load <1 x i16>, ptr addrspace(3) %195, align 2
  %253 = load <1 x i16>, ptr addrspace(3) %196, align 2
  %254 = load <1 x i16>, ptr addrspace(3) %197, align 2
  %255 = shufflevector <1 x i16> %254, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %256 = load <1 x i16>, ptr addrspace(3) %198, align 2
  %257 = shufflevector <1 x i16> %256, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %258 = load <1 x i16>, ptr addrspace(3) %199, align 2
  %259 = load <1 x i16>, ptr addrspace(3) %200, align 2
  %260 = load <1 x i16>, ptr addrspace(3) %201, align 2
  %261 = shufflevector <1 x i16> %260, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %262 = load <1 x i16>, ptr addrspace(3) %202, align 2
  %263 = shufflevector <1 x i16> %262, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %264 = load <1 x i16>, ptr addrspace(3) %203, align 2
  %265 = load <1 x i16>, ptr addrspace(3) %204, align 2
  %266 = load <1 x i16>, ptr addrspace(3) %205, align 2
  %267 = shufflevector <1 x i16> %266, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %268 = load <1 x i16>, ptr addrspace(3) %206, align 2
  %269 = shufflevector <1 x i16> %268, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %270 = shufflevector <1 x i16> %246, <1 x i16> %247, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %271 = shufflevector <4 x i16> %270, <4 x i16> %249, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %272 = shufflevector <4 x i16> %271, <4 x i16> %251, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %273 = shufflevector <1 x i16> %252, <1 x i16> %253, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %274 = shufflevector <4 x i16> %273, <4 x i16> %255, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %275 = shufflevector <4 x i16> %274, <4 x i16> %257, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %276 = shufflevector <1 x i16> %258, <1 x i16> %259, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %277 = shufflevector <4 x i16> %276, <4 x i16> %261, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %278 = shufflevector <4 x i16> %277, <4 x i16> %263, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %279 = shufflevector <1 x i16> %264, <1 x i16> %265, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %280 = shufflevector <4 x i16> %279, <4 x i16> %267, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %281 = shufflevector <4 x i16> %280, <4 x i16> %269, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %282 = insertelement <16 x float> <float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float undef, float undef, float undef, float undef, float undef, float undef>, float %208, i64 0
  %283 = insertelement <16 x float> %282, float %209, i64 1
  %284 = insertelement <16 x float> %283, float %210, i64 2
  %285 = insertelement <16 x float> %284, float %211, i64 3
  %286 = insertelement <16 x float> %285, float %212, i64 4
  %287 = insertelement <16 x float> %286, float %213, i64 5
  %288 = insertelement <16 x float> %287, float %214, i64 6
  %289 = insertelement <16 x float> %288, float %215, i64 7
  %290 = insertelement <16 x float> %289, float %216, i64 8
  %291 = insertelement <16 x float> %290, float %217, i64 9
  %292 = insertelement <16 x float> %291, float %218, i64 10
  %293 = insertelement <16 x float> %292, float %219, i64 11
  %294 = insertelement <16 x float> %293, float %220, i64 12
  %295 = insertelement <16 x float> %294, float %221, i64 13
  %296 = insertelement <16 x float> %295, float %222, i64 14
  %297 = insertelement <16 x float> %296, float %223, i64 15
  %298 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %272, <4 x i16> %235, <16 x float> %297, i32 0, i32 0, i32 0)
  %299 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %275, <4 x i16> %236, <16 x float> %298, i32 0, i32 0, i32 0)
  %300 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %278, <4 x i16> %237, <16 x float> %299, i32 0, i32 0, i32 0)
  %301 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %281, <4 x i16> %238, <16 x float> %300, i32 0, i32 0, i32 0)
  %302 = extractelement <16 x float> %301, i64 0
  %303 = extractelement <16 x float> %301, i64 1
  %304 = extractelement <16 x float> %301, i64 2
  %305 = extractelement <16 x float> %301, i64 3
  %306 = extractelement <16 x float> %301, i64 4
  %307 = extractelement <16 x float> %301, i64 5
  %308 = extractelement <16 x float> %301, i64 6
  %309 = extractelement <16 x float> %301, i64 7
  %310 = extractelement <16 x float> %301, i64 8
  %311 = extractelement <16 x float> %301, i64 9
  %312 = extractelement <16 x float> %301, i64 10
  %313 = extractelement <16 x float> %301, i64 11
  %314 = extractelement <16 x float> %301, i64 12
  %315 = extractelement <16 x float> %301, i64 13
  %316 = extractelement <16 x float> %301, i64 14
  %317 = extractelement <16 x float> %301, i64 15
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  %318 = shufflevector <8 x bfloat> %234, <8 x bfloat> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x bfloat> %318, ptr addrspace(3) %58, align 8
  %319 = shufflevector <8 x bfloat> %234, <8 x bfloat> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  store <4 x bfloat> %319, ptr addrspace(3) %61, align 8
  store <8 x bfloat> %245, ptr addrspace(3) %63, align 16
  %320 = icmp slt i32 %225, %64
  br i1 %320, label %207, label %._crit_edge.loopexit, !llvm.loop !3

._crit_edge.loopexit:                             ; preds = %244
  %321 = shufflevector <16 x float> %301, <16 x float> poison, <2 x i32> <i32 6, i32 7>
  %322 = shufflevector <16 x float> %301, <16 x float> poison, <2 x i32> <i32 4, i32 5>
  %323 = shufflevector <16 x float> %301, <16 x float> poison, <2 x i32> <i32 2, i32 3>
  %324 = shufflevector <16 x float> %301, <16 x float> poison, <2 x i32> <i32 0, i32 1>
  %325 = shufflevector <16 x float> %301, <16 x float> poison, <2 x i32> <i32 14, i32 15>
  %326 = shufflevector <16 x float> %301, <16 x float> poison, <2 x i32> <i32 12, i32 13>
  %327 = shufflevector <16 x float> %301, <16 x float> poison, <2 x i32> <i32 10, i32 11>
  %328 = shufflevector <16 x float> %301, <16 x float> poison, <2 x i32> <i32 8, i32 9>
  br label %._crit_edge

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %102, %53
  %329 = phi <2 x float> [ zeroinitializer, %53 ], [ %165, %102 ], [ %328, %._crit_edge.loopexit ]
  %330 = phi <2 x float> [ zeroinitializer, %53 ], [ %166, %102 ], [ %327, %._crit_edge.loopexit ]
  %331 = phi <2 x float> [ zeroinitializer, %53 ], [ %167, %102 ], [ %326, %._crit_edge.loopexit ]
  %332 = phi <2 x float> [ zeroinitializer, %53 ], [ %168, %102 ], [ %325, %._crit_edge.loopexit ]
  %333 = phi <2 x float> [ zeroinitializer, %53 ], [ %169, %102 ], [ %324, %._crit_edge.loopexit ]
  %334 = phi <2 x float> [ zeroinitializer, %53 ], [ %170, %102 ], [ %323, %._crit_edge.loopexit ]
  %335 = phi <2 x float> [ zeroinitializer, %53 ], [ %171, %102 ], [ %322, %._crit_edge.loopexit ]
  %336 = phi <2 x float> [ zeroinitializer, %53 ], [ %172, %102 ], [ %321, %._crit_edge.loopexit ]
  %337 = add i32 %3, 31
  %338 = icmp sgt i32 %337, 31
  fence syncscope("workgroup") release, !mmra !2
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !2
  br i1 %338, label %339, label %._crit_edge._crit_edge

339:                                              ; preds = %._crit_edge
  %340 = shl nuw nsw i32 %23, 4
  %341 = shl nuw nsw i32 %15, 1
  %342 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %340
  %343 = getelementptr inbounds nuw i8, ptr addrspace(3) %342, i32 %341
  %344 = getelementptr inbounds nuw i8, ptr addrspace(3) %343, i32 %25
  %345 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 3456
  %346 = load <1 x i16>, ptr addrspace(3) %345, align 2
  %347 = shufflevector <1 x i16> %346, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %348 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 3328
  %349 = load <1 x i16>, ptr addrspace(3) %348, align 2
  %350 = shufflevector <1 x i16> %349, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %351 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 3200
  %352 = load <1 x i16>, ptr addrspace(3) %351, align 2
  %353 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 3072
  %354 = load <1 x i16>, ptr addrspace(3) %353, align 2
  %355 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 2432
  %356 = load <1 x i16>, ptr addrspace(3) %355, align 2
  %357 = shufflevector <1 x i16> %356, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %358 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 2304
  %359 = load <1 x i16>, ptr addrspace(3) %358, align 2
  %360 = shufflevector <1 x i16> %359, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %361 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 2176
  %362 = load <1 x i16>, ptr addrspace(3) %361, align 2
  %363 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 2048
  %364 = load <1 x i16>, ptr addrspace(3) %363, align 2
  %365 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 1408
  %366 = load <1 x i16>, ptr addrspace(3) %365, align 2
  %367 = shufflevector <1 x i16> %366, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %368 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 1280
  %369 = load <1 x i16>, ptr addrspace(3) %368, align 2
  %370 = shufflevector <1 x i16> %369, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %371 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 1152
  %372 = load <1 x i16>, ptr addrspace(3) %371, align 2
  %373 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 1024
  %374 = load <1 x i16>, ptr addrspace(3) %373, align 2
  %375 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 384
  %376 = load <1 x i16>, ptr addrspace(3) %375, align 2
  %377 = shufflevector <1 x i16> %376, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %378 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 256
  %379 = load <1 x i16>, ptr addrspace(3) %378, align 2
  %380 = shufflevector <1 x i16> %379, <1 x i16> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %381 = getelementptr inbounds nuw i8, ptr addrspace(3) %344, i32 128
  %382 = load <1 x i16>, ptr addrspace(3) %381, align 2
  %383 = load <1 x i16>, ptr addrspace(3) %344, align 2
  %384 = shl nuw nsw i32 %15, 6
  %385 = shl nuw nsw i32 %16, 4
  %386 = or disjoint i32 %385, %384
  %387 = shl nuw nsw i32 %7, 2
  %388 = and i32 %387, 56
  %389 = lshr exact i32 %23, 2
  %390 = xor i32 %388, %389
  %391 = or disjoint i32 %386, %390
  %392 = xor i32 %391, 48
  %393 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %392
  %394 = load <4 x i16>, ptr addrspace(3) %393, align 8
  %395 = xor i32 %391, 32
  %396 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %395
  %397 = load <4 x i16>, ptr addrspace(3) %396, align 8
  %398 = xor i32 %391, 16
  %399 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %398
  %400 = load <4 x i16>, ptr addrspace(3) %399, align 8
  %401 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %391
  %402 = load <4 x i16>, ptr addrspace(3) %401, align 8
  %403 = shufflevector <1 x i16> %383, <1 x i16> %382, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %404 = shufflevector <4 x i16> %403, <4 x i16> %380, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %405 = shufflevector <4 x i16> %404, <4 x i16> %377, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %406 = shufflevector <1 x i16> %374, <1 x i16> %372, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %407 = shufflevector <4 x i16> %406, <4 x i16> %370, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %408 = shufflevector <4 x i16> %407, <4 x i16> %367, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %409 = shufflevector <1 x i16> %364, <1 x i16> %362, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %410 = shufflevector <4 x i16> %409, <4 x i16> %360, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %411 = shufflevector <4 x i16> %410, <4 x i16> %357, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %412 = shufflevector <1 x i16> %354, <1 x i16> %352, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %413 = shufflevector <4 x i16> %412, <4 x i16> %350, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %414 = shufflevector <4 x i16> %413, <4 x i16> %347, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  %415 = shufflevector <2 x float> %333, <2 x float> %334, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %416 = shufflevector <2 x float> %335, <2 x float> poison, <16 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %417 = shufflevector <16 x float> %415, <16 x float> %416, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 16, i32 17, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %418 = shufflevector <2 x float> %336, <2 x float> poison, <16 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %419 = shufflevector <16 x float> %417, <16 x float> %418, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 16, i32 17, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %420 = shufflevector <2 x float> %329, <2 x float> poison, <16 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %421 = shufflevector <16 x float> %419, <16 x float> %420, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 16, i32 17, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %422 = shufflevector <2 x float> %330, <2 x float> poison, <16 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %423 = shufflevector <16 x float> %421, <16 x float> %422, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 16, i32 17, i32 poison, i32 poison, i32 poison, i32 poison>
  %424 = shufflevector <2 x float> %331, <2 x float> poison, <16 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %425 = shufflevector <16 x float> %423, <16 x float> %424, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 16, i32 17, i32 poison, i32 poison>
  %426 = shufflevector <2 x float> %332, <2 x float> poison, <16 x i32> <i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %427 = shufflevector <16 x float> %425, <16 x float> %426, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 16, i32 17>
  %428 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %405, <4 x i16> %402, <16 x float> %427, i32 0, i32 0, i32 0)
  %429 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %408, <4 x i16> %400, <16 x float> %428, i32 0, i32 0, i32 0)
  %430 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %411, <4 x i16> %397, <16 x float> %429, i32 0, i32 0, i32 0)
  %431 = tail call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16> %414, <4 x i16> %394, <16 x float> %430, i32 0, i32 0, i32 0)
  %432 = shufflevector <16 x float> %431, <16 x float> poison, <2 x i32> <i32 8, i32 9>
  %433 = shufflevector <16 x float> %431, <16 x float> poison, <2 x i32> <i32 10, i32 11>
  %434 = shufflevector <16 x float> %431, <16 x float> poison, <2 x i32> <i32 12, i32 13>
  %435 = shufflevector <16 x float> %431, <16 x float> poison, <2 x i32> <i32 14, i32 15>
  %436 = shufflevector <16 x float> %431, <16 x float> poison, <2 x i32> <i32 0, i32 1>
  %437 = shufflevector <16 x float> %431, <16 x float> poison, <2 x i32> <i32 2, i32 3>
  %438 = shufflevector <16 x float> %431, <16 x float> poison, <2 x i32> <i32 4, i32 5>
  %439 = shufflevector <16 x float> %431, <16 x float> poison, <2 x i32> <i32 6, i32 7>
  br label %._crit_edge._crit_edge

._crit_edge._crit_edge:                           ; preds = %._crit_edge, %339
  %440 = phi <2 x float> [ %432, %339 ], [ %329, %._crit_edge ]
  %441 = phi <2 x float> [ %433, %339 ], [ %330, %._crit_edge ]
  %442 = phi <2 x float> [ %434, %339 ], [ %331, %._crit_edge ]
  %443 = phi <2 x float> [ %435, %339 ], [ %332, %._crit_edge ]
  %444 = phi <2 x float> [ %436, %339 ], [ %333, %._crit_edge ]
  %445 = phi <2 x float> [ %437, %339 ], [ %334, %._crit_edge ]
  %446 = phi <2 x float> [ %438, %339 ], [ %335, %._crit_edge ]
  %447 = phi <2 x float> [ %439, %339 ], [ %336, %._crit_edge ]
  %448 = icmp slt i32 %20, %3
  %449 = icmp slt i32 %30, %3
  %450 = icmp slt i32 %31, %3
  %451 = and i1 %448, %449
  %452 = and i1 %448, %450
  %453 = mul i32 %20, %3
  %454 = sext i32 %453 to i64
  %455 = getelementptr [2 x i8], ptr addrspace(1) %2, i64 %454
  %456 = sext i32 %31 to i64
  %457 = getelementptr [2 x i8], ptr addrspace(1) %455, i64 %456
  %458 = sext i32 %30 to i64
  %459 = getelementptr [2 x i8], ptr addrspace(1) %455, i64 %458
  %460 = getelementptr i8, ptr addrspace(1) %459, i64 48
  %461 = bitcast <2 x float> %440 to <2 x i32>
  %462 = fcmp uno <2 x float> %440, zeroinitializer
  %463 = lshr <2 x i32> %461, splat (i32 16)
  %464 = and <2 x i32> %463, splat (i32 1)
  %465 = add <2 x i32> %461, splat (i32 32767)
  %466 = add <2 x i32> %465, %464
  %467 = lshr <2 x i32> %466, splat (i32 16)
  %468 = trunc nuw <2 x i32> %467 to <2 x i16>
  %469 = bitcast <2 x i16> %468 to <2 x bfloat>
  %470 = select <2 x i1> %462, <2 x bfloat> splat (bfloat +nan(0x3F)), <2 x bfloat> %469
  %471 = bitcast <2 x float> %441 to <2 x i32>
  %472 = fcmp uno <2 x float> %441, zeroinitializer
  %473 = lshr <2 x i32> %471, splat (i32 16)
  %474 = and <2 x i32> %473, splat (i32 1)
  %475 = add <2 x i32> %471, splat (i32 32767)
  %476 = add <2 x i32> %475, %474
  %477 = lshr <2 x i32> %476, splat (i32 16)
  %478 = trunc nuw <2 x i32> %477 to <2 x i16>
  %479 = bitcast <2 x i16> %478 to <2 x bfloat>
  %480 = select <2 x i1> %472, <2 x bfloat> splat (bfloat +nan(0x3F)), <2 x bfloat> %479
  %481 = bitcast <2 x float> %442 to <2 x i32>
  %482 = fcmp uno <2 x float> %442, zeroinitializer
  %483 = lshr <2 x i32> %481, splat (i32 16)
  %484 = and <2 x i32> %483, splat (i32 1)
  %485 = add <2 x i32> %481, splat (i32 32767)
  %486 = add <2 x i32> %485, %484
  %487 = lshr <2 x i32> %486, splat (i32 16)
  %488 = trunc nuw <2 x i32> %487 to <2 x i16>
  %489 = bitcast <2 x i16> %488 to <2 x bfloat>
  %490 = select <2 x i1> %482, <2 x bfloat> splat (bfloat +nan(0x3F)), <2 x bfloat> %489
  %491 = bitcast <2 x float> %443 to <2 x i32>
  %492 = fcmp uno <2 x float> %443, zeroinitializer
  %493 = lshr <2 x i32> %491, splat (i32 16)
  %494 = and <2 x i32> %493, splat (i32 1)
  %495 = add <2 x i32> %491, splat (i32 32767)
  %496 = add <2 x i32> %495, %494
  %497 = lshr <2 x i32> %496, splat (i32 16)
  %498 = trunc nuw <2 x i32> %497 to <2 x i16>
  %499 = bitcast <2 x i16> %498 to <2 x bfloat>
  %500 = select <2 x i1> %492, <2 x bfloat> splat (bfloat +nan(0x3F)), <2 x bfloat> %499
  br i1 %451, label %501, label %.critedge

501:                                              ; preds = %._crit_edge._crit_edge
  %502 = fcmp uno <2 x float> %444, zeroinitializer
  %503 = bitcast <2 x float> %444 to <2 x i32>
  %504 = lshr <2 x i32> %503, splat (i32 16)
  %505 = and <2 x i32> %504, splat (i32 1)
  %506 = add <2 x i32> %503, splat (i32 32767)
  %507 = add <2 x i32> %506, %505
  %508 = lshr <2 x i32> %507, splat (i32 16)
  %509 = trunc nuw <2 x i32> %508 to <2 x i16>
  %510 = bitcast <2 x i16> %509 to <2 x bfloat>
  %511 = select <2 x i1> %502, <2 x bfloat> splat (bfloat +nan(0x3F)), <2 x bfloat> %510
  %512 = fcmp uno <2 x float> %445, zeroinitializer
  %513 = bitcast <2 x float> %445 to <2 x i32>
  %514 = lshr <2 x i32> %513, splat (i32 16)
  %515 = and <2 x i32> %514, splat (i32 1)
  %516 = add <2 x i32> %513, splat (i32 32767)
  %517 = add <2 x i32> %516, %515
  %518 = lshr <2 x i32> %517, splat (i32 16)
  %519 = trunc nuw <2 x i32> %518 to <2 x i16>
  %520 = bitcast <2 x i16> %519 to <2 x bfloat>
  %521 = select <2 x i1> %512, <2 x bfloat> splat (bfloat +nan(0x3F)), <2 x bfloat> %520
  %522 = shufflevector <2 x bfloat> %511, <2 x bfloat> %521, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %523 = bitcast <2 x float> %447 to <2 x i32>
  %524 = fcmp uno <2 x float> %447, zeroinitializer
  %525 = lshr <2 x i32> %523, splat (i32 16)
  %526 = and <2 x i32> %525, splat (i32 1)
  %527 = add <2 x i32> %523, splat (i32 32767)
  %528 = add <2 x i32> %527, %526
  %529 = lshr <2 x i32> %528, splat (i32 16)
  %530 = trunc nuw <2 x i32> %529 to <2 x i16>
  %531 = bitcast <2 x i16> %530 to <2 x bfloat>
  %532 = select <2 x i1> %524, <2 x bfloat> splat (bfloat +nan(0x3F)), <2 x bfloat> %531
  %533 = bitcast <2 x float> %446 to <2 x i32>
  %534 = fcmp uno <2 x float> %446, zeroinitializer
  %535 = lshr <2 x i32> %533, splat (i32 16)
  %536 = and <2 x i32> %535, splat (i32 1)
  %537 = add <2 x i32> %533, splat (i32 32767)
  %538 = add <2 x i32> %537, %536
  %539 = lshr <2 x i32> %538, splat (i32 16)
  %540 = trunc nuw <2 x i32> %539 to <2 x i16>
  %541 = bitcast <2 x i16> %540 to <2 x bfloat>
  %542 = select <2 x i1> %534, <2 x bfloat> splat (bfloat +nan(0x3F)), <2 x bfloat> %541
  %543 = getelementptr i8, ptr addrspace(1) %459, i64 16
  store <4 x bfloat> %522, ptr addrspace(1) %459, align 8
  %544 = shufflevector <2 x bfloat> %542, <2 x bfloat> %532, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x bfloat> %544, ptr addrspace(1) %543, align 8
  br label %.critedge

.critedge:                                        ; preds = %._crit_edge._crit_edge, %501
  br i1 %452, label %545, label %.critedge2

545:                                              ; preds = %.critedge
  %546 = shufflevector <2 x bfloat> %490, <2 x bfloat> %500, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %547 = shufflevector <2 x bfloat> %470, <2 x bfloat> %480, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x bfloat> %547, ptr addrspace(1) %457, align 8
  store <4 x bfloat> %546, ptr addrspace(1) %460, align 8
  br label %.critedge2

.critedge2:                                       ; preds = %.critedge, %545
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.y() #1

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #3

; Function Attrs: convergent mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none)
declare <16 x float> @llvm.amdgcn.mfma.f32.32x32x8bf16.1k(<4 x i16>, <4 x i16>, <16 x float>, i32 immarg, i32 immarg, i32 immarg) #4

attributes #0 = { norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #4 = { convergent mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!2 = !{!"amdgpu-synchronize-as", !"local"}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.peeled.count", i32 1}
