; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-p101:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @matmul(ptr addrspace(1) %0, ptr addrspace(1) %1, ptr addrspace(1) %2, i32 %3, ptr addrspace(1) nofree readnone captures(none) %4, ptr addrspace(1) nofree readnone captures(none) %5) local_unnamed_addr #0 {
  %7 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %8 = shl i32 %7, 6
  %9 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %10 = lshr i32 %9, 2
  %11 = and i32 %10, 31
  %12 = lshr i32 %9, 3
  %13 = and i32 %12, 15
  %14 = or disjoint i32 %13, 16
  %15 = or disjoint i32 %11, %8
  %16 = or disjoint i32 %15, 32
  %17 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %18 = shl nuw nsw i32 %17, 6
  %19 = and i32 %9, 7
  %20 = shl nuw nsw i32 %19, 3
  %21 = or disjoint i32 %20, %18
  %22 = and i32 %9, 3
  %23 = shl nuw nsw i32 %22, 3
  %24 = mul i32 %3, %15
  %25 = mul i32 %3, %16
  %26 = sext i32 %24 to i64
  %27 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %26
  %28 = sext i32 %25 to i64
  %29 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %28
  %30 = icmp sgt i32 %3, 0
  %31 = icmp slt i32 %23, %3
  %32 = zext nneg i32 %23 to i64
  %33 = getelementptr [2 x i8], ptr addrspace(1) %27, i64 %32
  %34 = getelementptr [2 x i8], ptr addrspace(1) %29, i64 %32
  %35 = and i1 %30, %31
  %36 = shl nuw nsw i32 %9, 4
  %37 = and i32 %36, 2032
  %38 = shl nuw nsw i32 %9, 1
  %39 = and i32 %38, 48
  %40 = xor i32 %37, %39
  %41 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %40
  %42 = select i1 %35, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %41, ptr addrspace(1) %33, i32 %42) #2
  %43 = or disjoint i32 %40, 2048
  %44 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %43
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %44, ptr addrspace(1) %34, i32 %42) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %45 = icmp slt i32 %13, %3
  %46 = icmp slt i32 %14, %3
  %47 = mul i32 %3, %13
  %48 = mul i32 %3, %14
  %49 = sext i32 %47 to i64
  %50 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %49
  %51 = sext i32 %48 to i64
  %52 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %51
  %53 = zext nneg i32 %21 to i64
  %54 = getelementptr [2 x i8], ptr addrspace(1) %50, i64 %53
  %55 = getelementptr [2 x i8], ptr addrspace(1) %52, i64 %53
  %56 = and i1 %30, %46
  %57 = and i32 %38, 112
  %58 = xor i32 %37, %57
  %59 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %58
  %60 = select i1 %45, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %59, ptr addrspace(1) %54, i32 %60) #2
  %61 = or disjoint i32 %58, 2048
  %62 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %61
  %63 = select i1 %56, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %62, ptr addrspace(1) %55, i32 %63) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %64 = icmp sgt i32 %3, 32
  %65 = or disjoint i32 %23, 32
  %66 = or disjoint i32 %13, 32
  %67 = or disjoint i32 %13, 48
  %68 = icmp slt i32 %65, %3
  %69 = zext nneg i32 %65 to i64
  %70 = getelementptr [2 x i8], ptr addrspace(1) %27, i64 %69
  %71 = getelementptr [2 x i8], ptr addrspace(1) %29, i64 %69
  %72 = and i1 %64, %68
  %73 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %40
  %74 = select i1 %72, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %73, ptr addrspace(1) %70, i32 %74) #2
  %75 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 %43
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %75, ptr addrspace(1) %71, i32 %74) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %76 = icmp slt i32 %66, %3
  %77 = icmp slt i32 %67, %3
  %78 = mul i32 %3, %66
  %79 = mul i32 %3, %67
  %80 = sext i32 %78 to i64
  %81 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %80
  %82 = sext i32 %79 to i64
  %83 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %82
  %84 = getelementptr [2 x i8], ptr addrspace(1) %81, i64 %53
  %85 = getelementptr [2 x i8], ptr addrspace(1) %83, i64 %53
  %86 = and i1 %64, %76
  %87 = and i1 %64, %77
  %88 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %58
  %89 = select i1 %86, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %88, ptr addrspace(1) %84, i32 %89) #2
  %90 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), i32 %61
  %91 = select i1 %87, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %90, ptr addrspace(1) %85, i32 %91) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  tail call void @llvm.nvvm.cp.async.wait.group(i32 2)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %92 = and i32 %9, 15
  %93 = shl nuw nsw i32 %92, 6
  %94 = shl nuw nsw i32 %9, 3
  %95 = and i32 %94, 48
  %96 = and i32 %9, 16
  %97 = and i32 %36, 1024
  %98 = or disjoint i32 %93, %95
  %99 = xor i32 %98, %96
  %100 = or disjoint i32 %99, %97
  %101 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %100
  %102 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %101)
  %103 = or disjoint i32 %100, 2048
  %104 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %103
  %105 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) nonnull %104)
  %106 = shl nuw nsw i32 %92, 7
  %107 = shl nuw nsw i32 %19, 4
  %108 = shl nuw nsw i32 %96, 1
  %109 = and i32 %9, 32
  %110 = lshr exact i32 %109, 1
  %111 = or disjoint i32 %106, %107
  %112 = or disjoint i32 %108, %110
  %113 = xor i32 %111, %112
  %114 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %113
  %115 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %114)
  %116 = xor i32 %113, 64
  %117 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %116
  %118 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %117)
  %invariant.gep = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %53
  br i1 %30, label %.lr.ph, label %._crit_edge

.lr.ph:                                           ; preds = %6
  %119 = extractvalue { i32, i32, i32, i32 } %118, 3
  %120 = bitcast i32 %119 to <2 x bfloat>
  %121 = extractelement <2 x bfloat> %120, i64 1
  %122 = extractelement <2 x bfloat> %120, i64 0
  %123 = extractvalue { i32, i32, i32, i32 } %118, 2
  %124 = bitcast i32 %123 to <2 x bfloat>
  %125 = extractelement <2 x bfloat> %124, i64 1
  %126 = extractelement <2 x bfloat> %124, i64 0
  %127 = extractvalue { i32, i32, i32, i32 } %118, 1
  %128 = bitcast i32 %127 to <2 x bfloat>
  %129 = extractelement <2 x bfloat> %128, i64 1
  %130 = extractelement <2 x bfloat> %128, i64 0
  %131 = extractvalue { i32, i32, i32, i32 } %118, 0
  %132 = bitcast i32 %131 to <2 x bfloat>
  %133 = extractelement <2 x bfloat> %132, i64 1
  %134 = extractelement <2 x bfloat> %132, i64 0
  %135 = extractvalue { i32, i32, i32, i32 } %115, 3
  %136 = bitcast i32 %135 to <2 x bfloat>
  %137 = extractelement <2 x bfloat> %136, i64 1
  %138 = extractelement <2 x bfloat> %136, i64 0
  %139 = extractvalue { i32, i32, i32, i32 } %115, 2
  %140 = bitcast i32 %139 to <2 x bfloat>
  %141 = extractelement <2 x bfloat> %140, i64 1
  %142 = extractelement <2 x bfloat> %140, i64 0
  %143 = extractvalue { i32, i32, i32, i32 } %115, 1
  %144 = bitcast i32 %143 to <2 x bfloat>
  %145 = extractelement <2 x bfloat> %144, i64 1
  %146 = extractelement <2 x bfloat> %144, i64 0
  %147 = extractvalue { i32, i32, i32, i32 } %115, 0
  %148 = bitcast i32 %147 to <2 x bfloat>
  %149 = extractelement <2 x bfloat> %148, i64 1
  %150 = extractelement <2 x bfloat> %148, i64 0
  %151 = extractvalue { i32, i32, i32, i32 } %105, 3
  %152 = bitcast i32 %151 to <2 x bfloat>
  %153 = extractelement <2 x bfloat> %152, i64 1
  %154 = extractelement <2 x bfloat> %152, i64 0
  %155 = extractvalue { i32, i32, i32, i32 } %105, 2
  %156 = bitcast i32 %155 to <2 x bfloat>
  %157 = extractelement <2 x bfloat> %156, i64 1
  %158 = extractelement <2 x bfloat> %156, i64 0
  %159 = extractvalue { i32, i32, i32, i32 } %105, 1
  %160 = bitcast i32 %159 to <2 x bfloat>
  %161 = extractelement <2 x bfloat> %160, i64 1
  %162 = extractelement <2 x bfloat> %160, i64 0
  %163 = extractvalue { i32, i32, i32, i32 } %105, 0
  %164 = bitcast i32 %163 to <2 x bfloat>
  %165 = extractelement <2 x bfloat> %164, i64 1
  %166 = extractelement <2 x bfloat> %164, i64 0
  %167 = extractvalue { i32, i32, i32, i32 } %102, 3
  %168 = bitcast i32 %167 to <2 x bfloat>
  %169 = extractelement <2 x bfloat> %168, i64 1
  %170 = extractelement <2 x bfloat> %168, i64 0
  %171 = extractvalue { i32, i32, i32, i32 } %102, 2
  %172 = bitcast i32 %171 to <2 x bfloat>
  %173 = extractelement <2 x bfloat> %172, i64 1
  %174 = extractelement <2 x bfloat> %172, i64 0
  %175 = extractvalue { i32, i32, i32, i32 } %102, 1
  %176 = bitcast i32 %175 to <2 x bfloat>
  %177 = extractelement <2 x bfloat> %176, i64 1
  %178 = extractelement <2 x bfloat> %176, i64 0
  %179 = extractvalue { i32, i32, i32, i32 } %102, 0
  %180 = bitcast i32 %179 to <2 x bfloat>
  %181 = extractelement <2 x bfloat> %180, i64 1
  %182 = extractelement <2 x bfloat> %180, i64 0
  %183 = add nsw i32 %3, -64
  %184 = xor i32 %100, 32
  %185 = xor i32 %113, 2112
  br label %186

186:                                              ; preds = %.lr.ph, %186
  %.pn34159 = phi bfloat [ %121, %.lr.ph ], [ %448, %186 ]
  %.pn36158 = phi bfloat [ %122, %.lr.ph ], [ %447, %186 ]
  %.pn38157 = phi bfloat [ %125, %.lr.ph ], [ %445, %186 ]
  %.pn40156 = phi bfloat [ %126, %.lr.ph ], [ %444, %186 ]
  %.pn42155 = phi bfloat [ %129, %.lr.ph ], [ %442, %186 ]
  %.pn44154 = phi bfloat [ %130, %.lr.ph ], [ %441, %186 ]
  %.pn46153 = phi bfloat [ %133, %.lr.ph ], [ %439, %186 ]
  %.pn48152 = phi bfloat [ %134, %.lr.ph ], [ %438, %186 ]
  %.pn50151 = phi bfloat [ %137, %.lr.ph ], [ %430, %186 ]
  %.pn52150 = phi bfloat [ %138, %.lr.ph ], [ %429, %186 ]
  %.pn54149 = phi bfloat [ %141, %.lr.ph ], [ %427, %186 ]
  %.pn56148 = phi bfloat [ %142, %.lr.ph ], [ %426, %186 ]
  %.pn58147 = phi bfloat [ %145, %.lr.ph ], [ %424, %186 ]
  %.pn60146 = phi bfloat [ %146, %.lr.ph ], [ %423, %186 ]
  %.pn62145 = phi bfloat [ %149, %.lr.ph ], [ %421, %186 ]
  %.pn64144 = phi bfloat [ %150, %.lr.ph ], [ %420, %186 ]
  %.pn2143 = phi bfloat [ %153, %.lr.ph ], [ %412, %186 ]
  %.pn4142 = phi bfloat [ %154, %.lr.ph ], [ %411, %186 ]
  %.pn6141 = phi bfloat [ %157, %.lr.ph ], [ %409, %186 ]
  %.pn8140 = phi bfloat [ %158, %.lr.ph ], [ %408, %186 ]
  %.pn10139 = phi bfloat [ %161, %.lr.ph ], [ %406, %186 ]
  %.pn12138 = phi bfloat [ %162, %.lr.ph ], [ %405, %186 ]
  %.pn14137 = phi bfloat [ %165, %.lr.ph ], [ %403, %186 ]
  %.pn16136 = phi bfloat [ %166, %.lr.ph ], [ %402, %186 ]
  %.pn18135 = phi bfloat [ %169, %.lr.ph ], [ %394, %186 ]
  %.pn20134 = phi bfloat [ %170, %.lr.ph ], [ %393, %186 ]
  %.pn22133 = phi bfloat [ %173, %.lr.ph ], [ %391, %186 ]
  %.pn24132 = phi bfloat [ %174, %.lr.ph ], [ %390, %186 ]
  %.pn26131 = phi bfloat [ %177, %.lr.ph ], [ %388, %186 ]
  %.pn28130 = phi bfloat [ %178, %.lr.ph ], [ %387, %186 ]
  %.pn30129 = phi bfloat [ %181, %.lr.ph ], [ %385, %186 ]
  %.pn32128 = phi bfloat [ %182, %.lr.ph ], [ %384, %186 ]
  %187 = phi ptr addrspace(3) [ getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), %.lr.ph ], [ %376, %186 ]
  %188 = phi ptr addrspace(3) [ @global_smem, %.lr.ph ], [ %375, %186 ]
  %189 = phi i32 [ -1, %.lr.ph ], [ %227, %186 ]
  %190 = phi i32 [ 1, %.lr.ph ], [ %343, %186 ]
  %191 = phi float [ 0.000000e+00, %.lr.ph ], [ %450, %186 ]
  %192 = phi float [ 0.000000e+00, %.lr.ph ], [ %451, %186 ]
  %193 = phi float [ 0.000000e+00, %.lr.ph ], [ %452, %186 ]
  %194 = phi float [ 0.000000e+00, %.lr.ph ], [ %453, %186 ]
  %195 = phi float [ 0.000000e+00, %.lr.ph ], [ %455, %186 ]
  %196 = phi float [ 0.000000e+00, %.lr.ph ], [ %456, %186 ]
  %197 = phi float [ 0.000000e+00, %.lr.ph ], [ %457, %186 ]
  %198 = phi float [ 0.000000e+00, %.lr.ph ], [ %458, %186 ]
  %199 = phi float [ 0.000000e+00, %.lr.ph ], [ %460, %186 ]
  %200 = phi float [ 0.000000e+00, %.lr.ph ], [ %461, %186 ]
  %201 = phi float [ 0.000000e+00, %.lr.ph ], [ %462, %186 ]
  %202 = phi float [ 0.000000e+00, %.lr.ph ], [ %463, %186 ]
  %203 = phi float [ 0.000000e+00, %.lr.ph ], [ %465, %186 ]
  %204 = phi float [ 0.000000e+00, %.lr.ph ], [ %466, %186 ]
  %205 = phi float [ 0.000000e+00, %.lr.ph ], [ %467, %186 ]
  %206 = phi float [ 0.000000e+00, %.lr.ph ], [ %468, %186 ]
  %207 = phi float [ 0.000000e+00, %.lr.ph ], [ %470, %186 ]
  %208 = phi float [ 0.000000e+00, %.lr.ph ], [ %471, %186 ]
  %209 = phi float [ 0.000000e+00, %.lr.ph ], [ %472, %186 ]
  %210 = phi float [ 0.000000e+00, %.lr.ph ], [ %473, %186 ]
  %211 = phi float [ 0.000000e+00, %.lr.ph ], [ %475, %186 ]
  %212 = phi float [ 0.000000e+00, %.lr.ph ], [ %476, %186 ]
  %213 = phi float [ 0.000000e+00, %.lr.ph ], [ %477, %186 ]
  %214 = phi float [ 0.000000e+00, %.lr.ph ], [ %478, %186 ]
  %215 = phi float [ 0.000000e+00, %.lr.ph ], [ %480, %186 ]
  %216 = phi float [ 0.000000e+00, %.lr.ph ], [ %481, %186 ]
  %217 = phi float [ 0.000000e+00, %.lr.ph ], [ %482, %186 ]
  %218 = phi float [ 0.000000e+00, %.lr.ph ], [ %483, %186 ]
  %219 = phi float [ 0.000000e+00, %.lr.ph ], [ %485, %186 ]
  %220 = phi float [ 0.000000e+00, %.lr.ph ], [ %486, %186 ]
  %221 = phi float [ 0.000000e+00, %.lr.ph ], [ %487, %186 ]
  %222 = phi float [ 0.000000e+00, %.lr.ph ], [ %488, %186 ]
  %223 = phi i32 [ 0, %.lr.ph ], [ %489, %186 ]
  %224 = icmp slt i32 %223, %183
  %225 = add i32 %189, 1
  %226 = icmp sgt i32 %225, 1
  %227 = select i1 %226, i32 0, i32 %225
  tail call void @llvm.nvvm.cp.async.wait.group(i32 2)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %228 = getelementptr inbounds nuw i8, ptr addrspace(3) %188, i32 %184
  %229 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %228)
  %230 = extractvalue { i32, i32, i32, i32 } %229, 0
  %231 = extractvalue { i32, i32, i32, i32 } %229, 1
  %232 = extractvalue { i32, i32, i32, i32 } %229, 2
  %233 = extractvalue { i32, i32, i32, i32 } %229, 3
  %234 = getelementptr inbounds nuw i8, ptr addrspace(3) %228, i32 2048
  %235 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) nonnull %234)
  %236 = extractvalue { i32, i32, i32, i32 } %235, 0
  %237 = extractvalue { i32, i32, i32, i32 } %235, 1
  %238 = extractvalue { i32, i32, i32, i32 } %235, 2
  %239 = extractvalue { i32, i32, i32, i32 } %235, 3
  %240 = getelementptr inbounds nuw i8, ptr addrspace(3) %187, i32 %113
  %241 = getelementptr inbounds nuw i8, ptr addrspace(3) %240, i32 2048
  %242 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) nonnull %241)
  %243 = extractvalue { i32, i32, i32, i32 } %242, 0
  %244 = extractvalue { i32, i32, i32, i32 } %242, 1
  %245 = extractvalue { i32, i32, i32, i32 } %242, 2
  %246 = extractvalue { i32, i32, i32, i32 } %242, 3
  %247 = getelementptr inbounds nuw i8, ptr addrspace(3) %187, i32 %185
  %248 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %247)
  %249 = extractvalue { i32, i32, i32, i32 } %248, 0
  %250 = extractvalue { i32, i32, i32, i32 } %248, 1
  %251 = extractvalue { i32, i32, i32, i32 } %248, 2
  %252 = extractvalue { i32, i32, i32, i32 } %248, 3
  %253 = insertelement <2 x bfloat> poison, bfloat %.pn32128, i64 0
  %254 = insertelement <2 x bfloat> %253, bfloat %.pn30129, i64 1
  %255 = bitcast <2 x bfloat> %254 to i32
  %256 = insertelement <2 x bfloat> poison, bfloat %.pn28130, i64 0
  %257 = insertelement <2 x bfloat> %256, bfloat %.pn26131, i64 1
  %258 = bitcast <2 x bfloat> %257 to i32
  %259 = insertelement <2 x bfloat> poison, bfloat %.pn24132, i64 0
  %260 = insertelement <2 x bfloat> %259, bfloat %.pn22133, i64 1
  %261 = bitcast <2 x bfloat> %260 to i32
  %262 = insertelement <2 x bfloat> poison, bfloat %.pn20134, i64 0
  %263 = insertelement <2 x bfloat> %262, bfloat %.pn18135, i64 1
  %264 = bitcast <2 x bfloat> %263 to i32
  %265 = insertelement <2 x bfloat> poison, bfloat %.pn16136, i64 0
  %266 = insertelement <2 x bfloat> %265, bfloat %.pn14137, i64 1
  %267 = bitcast <2 x bfloat> %266 to i32
  %268 = insertelement <2 x bfloat> poison, bfloat %.pn12138, i64 0
  %269 = insertelement <2 x bfloat> %268, bfloat %.pn10139, i64 1
  %270 = bitcast <2 x bfloat> %269 to i32
  %271 = insertelement <2 x bfloat> poison, bfloat %.pn8140, i64 0
  %272 = insertelement <2 x bfloat> %271, bfloat %.pn6141, i64 1
  %273 = bitcast <2 x bfloat> %272 to i32
  %274 = insertelement <2 x bfloat> poison, bfloat %.pn4142, i64 0
  %275 = insertelement <2 x bfloat> %274, bfloat %.pn2143, i64 1
  %276 = bitcast <2 x bfloat> %275 to i32
  %277 = insertelement <2 x bfloat> poison, bfloat %.pn64144, i64 0
  %278 = insertelement <2 x bfloat> %277, bfloat %.pn62145, i64 1
  %279 = bitcast <2 x bfloat> %278 to i32
  %280 = insertelement <2 x bfloat> poison, bfloat %.pn60146, i64 0
  %281 = insertelement <2 x bfloat> %280, bfloat %.pn58147, i64 1
  %282 = bitcast <2 x bfloat> %281 to i32
  %283 = insertelement <2 x bfloat> poison, bfloat %.pn56148, i64 0
  %284 = insertelement <2 x bfloat> %283, bfloat %.pn54149, i64 1
  %285 = bitcast <2 x bfloat> %284 to i32
  %286 = insertelement <2 x bfloat> poison, bfloat %.pn52150, i64 0
  %287 = insertelement <2 x bfloat> %286, bfloat %.pn50151, i64 1
  %288 = bitcast <2 x bfloat> %287 to i32
  %289 = insertelement <2 x bfloat> poison, bfloat %.pn48152, i64 0
  %290 = insertelement <2 x bfloat> %289, bfloat %.pn46153, i64 1
  %291 = bitcast <2 x bfloat> %290 to i32
  %292 = insertelement <2 x bfloat> poison, bfloat %.pn44154, i64 0
  %293 = insertelement <2 x bfloat> %292, bfloat %.pn42155, i64 1
  %294 = bitcast <2 x bfloat> %293 to i32
  %295 = insertelement <2 x bfloat> poison, bfloat %.pn40156, i64 0
  %296 = insertelement <2 x bfloat> %295, bfloat %.pn38157, i64 1
  %297 = bitcast <2 x bfloat> %296 to i32
  %298 = insertelement <2 x bfloat> poison, bfloat %.pn36158, i64 0
  %299 = insertelement <2 x bfloat> %298, bfloat %.pn34159, i64 1
  %300 = bitcast <2 x bfloat> %299 to i32
  %301 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %191, float %192, float %193, float %194, i32 %255, i32 %258, i32 %261, i32 %264, i32 %279, i32 %282) #2
  %302 = extractvalue { float, float, float, float } %301, 0
  %303 = extractvalue { float, float, float, float } %301, 1
  %304 = extractvalue { float, float, float, float } %301, 2
  %305 = extractvalue { float, float, float, float } %301, 3
  %306 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %195, float %196, float %197, float %198, i32 %255, i32 %258, i32 %261, i32 %264, i32 %285, i32 %288) #2
  %307 = extractvalue { float, float, float, float } %306, 0
  %308 = extractvalue { float, float, float, float } %306, 1
  %309 = extractvalue { float, float, float, float } %306, 2
  %310 = extractvalue { float, float, float, float } %306, 3
  %311 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %199, float %200, float %201, float %202, i32 %255, i32 %258, i32 %261, i32 %264, i32 %291, i32 %294) #2
  %312 = extractvalue { float, float, float, float } %311, 0
  %313 = extractvalue { float, float, float, float } %311, 1
  %314 = extractvalue { float, float, float, float } %311, 2
  %315 = extractvalue { float, float, float, float } %311, 3
  %316 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %203, float %204, float %205, float %206, i32 %255, i32 %258, i32 %261, i32 %264, i32 %297, i32 %300) #2
  %317 = extractvalue { float, float, float, float } %316, 0
  %318 = extractvalue { float, float, float, float } %316, 1
  %319 = extractvalue { float, float, float, float } %316, 2
  %320 = extractvalue { float, float, float, float } %316, 3
  %321 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %207, float %208, float %209, float %210, i32 %267, i32 %270, i32 %273, i32 %276, i32 %279, i32 %282) #2
  %322 = extractvalue { float, float, float, float } %321, 0
  %323 = extractvalue { float, float, float, float } %321, 1
  %324 = extractvalue { float, float, float, float } %321, 2
  %325 = extractvalue { float, float, float, float } %321, 3
  %326 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %211, float %212, float %213, float %214, i32 %267, i32 %270, i32 %273, i32 %276, i32 %285, i32 %288) #2
  %327 = extractvalue { float, float, float, float } %326, 0
  %328 = extractvalue { float, float, float, float } %326, 1
  %329 = extractvalue { float, float, float, float } %326, 2
  %330 = extractvalue { float, float, float, float } %326, 3
  %331 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %215, float %216, float %217, float %218, i32 %267, i32 %270, i32 %273, i32 %276, i32 %291, i32 %294) #2
  %332 = extractvalue { float, float, float, float } %331, 0
  %333 = extractvalue { float, float, float, float } %331, 1
  %334 = extractvalue { float, float, float, float } %331, 2
  %335 = extractvalue { float, float, float, float } %331, 3
  %336 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %219, float %220, float %221, float %222, i32 %267, i32 %270, i32 %273, i32 %276, i32 %297, i32 %300) #2
  %337 = extractvalue { float, float, float, float } %336, 0
  %338 = extractvalue { float, float, float, float } %336, 1
  %339 = extractvalue { float, float, float, float } %336, 2
  %340 = extractvalue { float, float, float, float } %336, 3
  %341 = add i32 %190, 1
  %342 = icmp sgt i32 %341, 1
  %343 = select i1 %342, i32 0, i32 %341
  %344 = add i32 %223, 64
  %345 = or disjoint i32 %344, %23
  %346 = or disjoint i32 %344, %13
  %347 = or disjoint i32 %344, %14
  %348 = icmp slt i32 %345, %3
  %349 = sext i32 %345 to i64
  %350 = getelementptr [2 x i8], ptr addrspace(1) %27, i64 %349
  %351 = getelementptr [2 x i8], ptr addrspace(1) %29, i64 %349
  %352 = shl i32 %343, 11
  %353 = getelementptr [2 x i8], ptr addrspace(3) @global_smem, i32 %352
  %354 = and i1 %224, %348
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %355 = getelementptr inbounds nuw i8, ptr addrspace(3) %353, i32 %40
  %356 = select i1 %354, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %355, ptr addrspace(1) %350, i32 %356) #2
  %357 = getelementptr inbounds nuw i8, ptr addrspace(3) %353, i32 %43
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %357, ptr addrspace(1) %351, i32 %356) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %358 = icmp slt i32 %346, %3
  %359 = icmp slt i32 %347, %3
  %360 = mul i32 %346, %3
  %361 = mul i32 %347, %3
  %362 = sext i32 %360 to i64
  %363 = sext i32 %361 to i64
  %gep = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep, i64 %362
  %gep127 = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep, i64 %363
  %364 = getelementptr [2 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %352
  %365 = and i1 %224, %358
  %366 = and i1 %224, %359
  %367 = getelementptr inbounds nuw i8, ptr addrspace(3) %364, i32 %58
  %368 = select i1 %365, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %367, ptr addrspace(1) %gep, i32 %368) #2
  %369 = getelementptr inbounds nuw i8, ptr addrspace(3) %364, i32 %61
  %370 = select i1 %366, i32 16, i32 0
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) nonnull %369, ptr addrspace(1) %gep127, i32 %370) #2
  tail call void @llvm.nvvm.cp.async.commit.group()
  %371 = add i32 %227, 1
  %372 = icmp sgt i32 %371, 1
  %373 = shl i32 %371, 11
  %374 = select i1 %372, i32 0, i32 %373
  %375 = getelementptr [2 x i8], ptr addrspace(3) @global_smem, i32 %374
  %376 = getelementptr [2 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %374
  tail call void @llvm.nvvm.cp.async.wait.group(i32 2)
  tail call void @llvm.nvvm.cp.async.wait.group(i32 2)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %377 = getelementptr inbounds nuw i8, ptr addrspace(3) %375, i32 %100
  %378 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %377)
  %379 = extractvalue { i32, i32, i32, i32 } %378, 0
  %380 = extractvalue { i32, i32, i32, i32 } %378, 1
  %381 = extractvalue { i32, i32, i32, i32 } %378, 2
  %382 = extractvalue { i32, i32, i32, i32 } %378, 3
  %383 = bitcast i32 %379 to <2 x bfloat>
  %384 = extractelement <2 x bfloat> %383, i64 0
  %385 = extractelement <2 x bfloat> %383, i64 1
  %386 = bitcast i32 %380 to <2 x bfloat>
  %387 = extractelement <2 x bfloat> %386, i64 0
  %388 = extractelement <2 x bfloat> %386, i64 1
  %389 = bitcast i32 %381 to <2 x bfloat>
  %390 = extractelement <2 x bfloat> %389, i64 0
  %391 = extractelement <2 x bfloat> %389, i64 1
  %392 = bitcast i32 %382 to <2 x bfloat>
  %393 = extractelement <2 x bfloat> %392, i64 0
  %394 = extractelement <2 x bfloat> %392, i64 1
  %395 = getelementptr inbounds nuw i8, ptr addrspace(3) %375, i32 %103
  %396 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) nonnull %395)
  %397 = extractvalue { i32, i32, i32, i32 } %396, 0
  %398 = extractvalue { i32, i32, i32, i32 } %396, 1
  %399 = extractvalue { i32, i32, i32, i32 } %396, 2
  %400 = extractvalue { i32, i32, i32, i32 } %396, 3
  %401 = bitcast i32 %397 to <2 x bfloat>
  %402 = extractelement <2 x bfloat> %401, i64 0
  %403 = extractelement <2 x bfloat> %401, i64 1
  %404 = bitcast i32 %398 to <2 x bfloat>
  %405 = extractelement <2 x bfloat> %404, i64 0
  %406 = extractelement <2 x bfloat> %404, i64 1
  %407 = bitcast i32 %399 to <2 x bfloat>
  %408 = extractelement <2 x bfloat> %407, i64 0
  %409 = extractelement <2 x bfloat> %407, i64 1
  %410 = bitcast i32 %400 to <2 x bfloat>
  %411 = extractelement <2 x bfloat> %410, i64 0
  %412 = extractelement <2 x bfloat> %410, i64 1
  %413 = getelementptr inbounds nuw i8, ptr addrspace(3) %376, i32 %113
  %414 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %413)
  %415 = extractvalue { i32, i32, i32, i32 } %414, 0
  %416 = extractvalue { i32, i32, i32, i32 } %414, 1
  %417 = extractvalue { i32, i32, i32, i32 } %414, 2
  %418 = extractvalue { i32, i32, i32, i32 } %414, 3
  %419 = bitcast i32 %415 to <2 x bfloat>
  %420 = extractelement <2 x bfloat> %419, i64 0
  %421 = extractelement <2 x bfloat> %419, i64 1
  %422 = bitcast i32 %416 to <2 x bfloat>
  %423 = extractelement <2 x bfloat> %422, i64 0
  %424 = extractelement <2 x bfloat> %422, i64 1
  %425 = bitcast i32 %417 to <2 x bfloat>
  %426 = extractelement <2 x bfloat> %425, i64 0
  %427 = extractelement <2 x bfloat> %425, i64 1
  %428 = bitcast i32 %418 to <2 x bfloat>
  %429 = extractelement <2 x bfloat> %428, i64 0
  %430 = extractelement <2 x bfloat> %428, i64 1
  %431 = getelementptr inbounds nuw i8, ptr addrspace(3) %376, i32 %116
  %432 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %431)
  %433 = extractvalue { i32, i32, i32, i32 } %432, 0
  %434 = extractvalue { i32, i32, i32, i32 } %432, 1
  %435 = extractvalue { i32, i32, i32, i32 } %432, 2
  %436 = extractvalue { i32, i32, i32, i32 } %432, 3
  %437 = bitcast i32 %433 to <2 x bfloat>
  %438 = extractelement <2 x bfloat> %437, i64 0
  %439 = extractelement <2 x bfloat> %437, i64 1
  %440 = bitcast i32 %434 to <2 x bfloat>
  %441 = extractelement <2 x bfloat> %440, i64 0
  %442 = extractelement <2 x bfloat> %440, i64 1
  %443 = bitcast i32 %435 to <2 x bfloat>
  %444 = extractelement <2 x bfloat> %443, i64 0
  %445 = extractelement <2 x bfloat> %443, i64 1
  %446 = bitcast i32 %436 to <2 x bfloat>
  %447 = extractelement <2 x bfloat> %446, i64 0
  %448 = extractelement <2 x bfloat> %446, i64 1
  %449 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %302, float %303, float %304, float %305, i32 %230, i32 %231, i32 %232, i32 %233, i32 %243, i32 %244) #2
  %450 = extractvalue { float, float, float, float } %449, 0
  %451 = extractvalue { float, float, float, float } %449, 1
  %452 = extractvalue { float, float, float, float } %449, 2
  %453 = extractvalue { float, float, float, float } %449, 3
  %454 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %307, float %308, float %309, float %310, i32 %230, i32 %231, i32 %232, i32 %233, i32 %245, i32 %246) #2
  %455 = extractvalue { float, float, float, float } %454, 0
  %456 = extractvalue { float, float, float, float } %454, 1
  %457 = extractvalue { float, float, float, float } %454, 2
  %458 = extractvalue { float, float, float, float } %454, 3
  %459 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %312, float %313, float %314, float %315, i32 %230, i32 %231, i32 %232, i32 %233, i32 %249, i32 %250) #2
  %460 = extractvalue { float, float, float, float } %459, 0
  %461 = extractvalue { float, float, float, float } %459, 1
  %462 = extractvalue { float, float, float, float } %459, 2
  %463 = extractvalue { float, float, float, float } %459, 3
  %464 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %317, float %318, float %319, float %320, i32 %230, i32 %231, i32 %232, i32 %233, i32 %251, i32 %252) #2
  %465 = extractvalue { float, float, float, float } %464, 0
  %466 = extractvalue { float, float, float, float } %464, 1
  %467 = extractvalue { float, float, float, float } %464, 2
  %468 = extractvalue { float, float, float, float } %464, 3
  %469 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %322, float %323, float %324, float %325, i32 %236, i32 %237, i32 %238, i32 %239, i32 %243, i32 %244) #2
  %470 = extractvalue { float, float, float, float } %469, 0
  %471 = extractvalue { float, float, float, float } %469, 1
  %472 = extractvalue { float, float, float, float } %469, 2
  %473 = extractvalue { float, float, float, float } %469, 3
  %474 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %327, float %328, float %329, float %330, i32 %236, i32 %237, i32 %238, i32 %239, i32 %245, i32 %246) #2
  %475 = extractvalue { float, float, float, float } %474, 0
  %476 = extractvalue { float, float, float, float } %474, 1
  %477 = extractvalue { float, float, float, float } %474, 2
  %478 = extractvalue { float, float, float, float } %474, 3
  %479 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %332, float %333, float %334, float %335, i32 %236, i32 %237, i32 %238, i32 %239, i32 %249, i32 %250) #2
  %480 = extractvalue { float, float, float, float } %479, 0
  %481 = extractvalue { float, float, float, float } %479, 1
  %482 = extractvalue { float, float, float, float } %479, 2
  %483 = extractvalue { float, float, float, float } %479, 3
  %484 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %337, float %338, float %339, float %340, i32 %236, i32 %237, i32 %238, i32 %239, i32 %251, i32 %252) #2
  %485 = extractvalue { float, float, float, float } %484, 0
  %486 = extractvalue { float, float, float, float } %484, 1
  %487 = extractvalue { float, float, float, float } %484, 2
  %488 = extractvalue { float, float, float, float } %484, 3
  %489 = add i32 %223, 32
  %490 = icmp slt i32 %489, %3
  br i1 %490, label %186, label %._crit_edge.loopexit

._crit_edge.loopexit:                             ; preds = %186
  %491 = fptrunc float %450 to bfloat
  %492 = fptrunc float %451 to bfloat
  %493 = fptrunc float %452 to bfloat
  %494 = fptrunc float %453 to bfloat
  %495 = fptrunc float %455 to bfloat
  %496 = fptrunc float %456 to bfloat
  %497 = fptrunc float %457 to bfloat
  %498 = fptrunc float %458 to bfloat
  %499 = fptrunc float %460 to bfloat
  %500 = fptrunc float %461 to bfloat
  %501 = fptrunc float %462 to bfloat
  %502 = fptrunc float %463 to bfloat
  %503 = fptrunc float %465 to bfloat
  %504 = fptrunc float %466 to bfloat
  %505 = fptrunc float %467 to bfloat
  %506 = fptrunc float %468 to bfloat
  %507 = fptrunc float %470 to bfloat
  %508 = fptrunc float %471 to bfloat
  %509 = fptrunc float %472 to bfloat
  %510 = fptrunc float %473 to bfloat
  %511 = fptrunc float %475 to bfloat
  %512 = fptrunc float %476 to bfloat
  %513 = fptrunc float %477 to bfloat
  %514 = fptrunc float %478 to bfloat
  %515 = fptrunc float %480 to bfloat
  %516 = fptrunc float %481 to bfloat
  %517 = fptrunc float %482 to bfloat
  %518 = fptrunc float %483 to bfloat
  %519 = fptrunc float %485 to bfloat
  %520 = fptrunc float %486 to bfloat
  %521 = fptrunc float %487 to bfloat
  %522 = fptrunc float %488 to bfloat
  br label %._crit_edge

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %6
  %523 = phi bfloat [ 0.000000e+00, %6 ], [ %491, %._crit_edge.loopexit ]
  %524 = phi bfloat [ 0.000000e+00, %6 ], [ %492, %._crit_edge.loopexit ]
  %525 = phi bfloat [ 0.000000e+00, %6 ], [ %493, %._crit_edge.loopexit ]
  %526 = phi bfloat [ 0.000000e+00, %6 ], [ %494, %._crit_edge.loopexit ]
  %527 = phi bfloat [ 0.000000e+00, %6 ], [ %495, %._crit_edge.loopexit ]
  %528 = phi bfloat [ 0.000000e+00, %6 ], [ %496, %._crit_edge.loopexit ]
  %529 = phi bfloat [ 0.000000e+00, %6 ], [ %497, %._crit_edge.loopexit ]
  %530 = phi bfloat [ 0.000000e+00, %6 ], [ %498, %._crit_edge.loopexit ]
  %531 = phi bfloat [ 0.000000e+00, %6 ], [ %499, %._crit_edge.loopexit ]
  %532 = phi bfloat [ 0.000000e+00, %6 ], [ %500, %._crit_edge.loopexit ]
  %533 = phi bfloat [ 0.000000e+00, %6 ], [ %501, %._crit_edge.loopexit ]
  %534 = phi bfloat [ 0.000000e+00, %6 ], [ %502, %._crit_edge.loopexit ]
  %535 = phi bfloat [ 0.000000e+00, %6 ], [ %503, %._crit_edge.loopexit ]
  %536 = phi bfloat [ 0.000000e+00, %6 ], [ %504, %._crit_edge.loopexit ]
  %537 = phi bfloat [ 0.000000e+00, %6 ], [ %505, %._crit_edge.loopexit ]
  %538 = phi bfloat [ 0.000000e+00, %6 ], [ %506, %._crit_edge.loopexit ]
  %539 = phi bfloat [ 0.000000e+00, %6 ], [ %507, %._crit_edge.loopexit ]
  %540 = phi bfloat [ 0.000000e+00, %6 ], [ %508, %._crit_edge.loopexit ]
  %541 = phi bfloat [ 0.000000e+00, %6 ], [ %509, %._crit_edge.loopexit ]
  %542 = phi bfloat [ 0.000000e+00, %6 ], [ %510, %._crit_edge.loopexit ]
  %543 = phi bfloat [ 0.000000e+00, %6 ], [ %511, %._crit_edge.loopexit ]
  %544 = phi bfloat [ 0.000000e+00, %6 ], [ %512, %._crit_edge.loopexit ]
  %545 = phi bfloat [ 0.000000e+00, %6 ], [ %513, %._crit_edge.loopexit ]
  %546 = phi bfloat [ 0.000000e+00, %6 ], [ %514, %._crit_edge.loopexit ]
  %547 = phi bfloat [ 0.000000e+00, %6 ], [ %515, %._crit_edge.loopexit ]
  %548 = phi bfloat [ 0.000000e+00, %6 ], [ %516, %._crit_edge.loopexit ]
  %549 = phi bfloat [ 0.000000e+00, %6 ], [ %517, %._crit_edge.loopexit ]
  %550 = phi bfloat [ 0.000000e+00, %6 ], [ %518, %._crit_edge.loopexit ]
  %551 = phi bfloat [ 0.000000e+00, %6 ], [ %519, %._crit_edge.loopexit ]
  %552 = phi bfloat [ 0.000000e+00, %6 ], [ %520, %._crit_edge.loopexit ]
  %553 = phi bfloat [ 0.000000e+00, %6 ], [ %521, %._crit_edge.loopexit ]
  %554 = phi bfloat [ 0.000000e+00, %6 ], [ %522, %._crit_edge.loopexit ]
  %555 = or disjoint i32 %67, %8
  %556 = or disjoint i32 %66, %8
  %557 = or disjoint i32 %14, %8
  %558 = or disjoint i32 %13, %8
  tail call void @llvm.nvvm.cp.async.wait.group(i32 0)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %559 = icmp slt i32 %558, %3
  %560 = icmp slt i32 %557, %3
  %561 = icmp slt i32 %556, %3
  %562 = icmp slt i32 %555, %3
  %563 = icmp slt i32 %21, %3
  %564 = and i1 %559, %563
  %565 = and i1 %560, %563
  %566 = and i1 %561, %563
  %567 = and i1 %562, %563
  %568 = mul i32 %3, %558
  %569 = mul i32 %3, %557
  %570 = mul i32 %3, %556
  %571 = mul i32 %3, %555
  %572 = sext i32 %568 to i64
  %573 = getelementptr [2 x i8], ptr addrspace(1) %2, i64 %572
  %574 = sext i32 %569 to i64
  %575 = getelementptr [2 x i8], ptr addrspace(1) %2, i64 %574
  %576 = sext i32 %570 to i64
  %577 = getelementptr [2 x i8], ptr addrspace(1) %2, i64 %576
  %578 = sext i32 %571 to i64
  %579 = getelementptr [2 x i8], ptr addrspace(1) %2, i64 %578
  %580 = getelementptr [2 x i8], ptr addrspace(1) %573, i64 %53
  %581 = getelementptr [2 x i8], ptr addrspace(1) %575, i64 %53
  %582 = getelementptr [2 x i8], ptr addrspace(1) %577, i64 %53
  %583 = getelementptr [2 x i8], ptr addrspace(1) %579, i64 %53
  %584 = shl nuw nsw i32 %22, 11
  %585 = and i32 %94, 696
  %586 = and i32 %9, 8
  %587 = icmp eq i32 %586, 0
  %588 = select i1 %587, i32 0, i32 1088
  %589 = shl nuw nsw i32 %109, 1
  %590 = or disjoint i32 %588, %585
  %591 = xor i32 %590, %589
  %592 = or disjoint i32 %591, %584
  %593 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %592
  %594 = insertelement <4 x bfloat> poison, bfloat %523, i64 0
  %595 = insertelement <4 x bfloat> %594, bfloat %524, i64 1
  %596 = insertelement <4 x bfloat> %595, bfloat %539, i64 2
  %597 = insertelement <4 x bfloat> %596, bfloat %540, i64 3
  store <4 x bfloat> %597, ptr addrspace(3) %593, align 8
  %598 = getelementptr inbounds nuw i8, ptr addrspace(3) %593, i32 256
  %599 = insertelement <4 x bfloat> poison, bfloat %525, i64 0
  %600 = insertelement <4 x bfloat> %599, bfloat %526, i64 1
  %601 = insertelement <4 x bfloat> %600, bfloat %541, i64 2
  %602 = insertelement <4 x bfloat> %601, bfloat %542, i64 3
  store <4 x bfloat> %602, ptr addrspace(3) %598, align 8
  %603 = xor i32 %592, 8
  %604 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %603
  %605 = insertelement <4 x bfloat> poison, bfloat %527, i64 0
  %606 = insertelement <4 x bfloat> %605, bfloat %528, i64 1
  %607 = insertelement <4 x bfloat> %606, bfloat %543, i64 2
  %608 = insertelement <4 x bfloat> %607, bfloat %544, i64 3
  store <4 x bfloat> %608, ptr addrspace(3) %604, align 8
  %609 = getelementptr inbounds nuw i8, ptr addrspace(3) %604, i32 256
  %610 = insertelement <4 x bfloat> poison, bfloat %529, i64 0
  %611 = insertelement <4 x bfloat> %610, bfloat %530, i64 1
  %612 = insertelement <4 x bfloat> %611, bfloat %545, i64 2
  %613 = insertelement <4 x bfloat> %612, bfloat %546, i64 3
  store <4 x bfloat> %613, ptr addrspace(3) %609, align 8
  %614 = xor i32 %592, 16
  %615 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %614
  %616 = insertelement <4 x bfloat> poison, bfloat %531, i64 0
  %617 = insertelement <4 x bfloat> %616, bfloat %532, i64 1
  %618 = insertelement <4 x bfloat> %617, bfloat %547, i64 2
  %619 = insertelement <4 x bfloat> %618, bfloat %548, i64 3
  store <4 x bfloat> %619, ptr addrspace(3) %615, align 8
  %620 = getelementptr inbounds nuw i8, ptr addrspace(3) %615, i32 256
  %621 = insertelement <4 x bfloat> poison, bfloat %533, i64 0
  %622 = insertelement <4 x bfloat> %621, bfloat %534, i64 1
  %623 = insertelement <4 x bfloat> %622, bfloat %549, i64 2
  %624 = insertelement <4 x bfloat> %623, bfloat %550, i64 3
  store <4 x bfloat> %624, ptr addrspace(3) %620, align 8
  %625 = xor i32 %592, 24
  %626 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %625
  %627 = insertelement <4 x bfloat> poison, bfloat %535, i64 0
  %628 = insertelement <4 x bfloat> %627, bfloat %536, i64 1
  %629 = insertelement <4 x bfloat> %628, bfloat %551, i64 2
  %630 = insertelement <4 x bfloat> %629, bfloat %552, i64 3
  store <4 x bfloat> %630, ptr addrspace(3) %626, align 8
  %631 = getelementptr inbounds nuw i8, ptr addrspace(3) %626, i32 256
  %632 = insertelement <4 x bfloat> poison, bfloat %537, i64 0
  %633 = insertelement <4 x bfloat> %632, bfloat %538, i64 1
  %634 = insertelement <4 x bfloat> %633, bfloat %553, i64 2
  %635 = insertelement <4 x bfloat> %634, bfloat %554, i64 3
  store <4 x bfloat> %635, ptr addrspace(3) %631, align 8
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %636 = shl nuw nsw i32 %9, 6
  %637 = and i32 %636, 1088
  %638 = shl nuw nsw i32 %9, 2
  %639 = and i32 %638, 504
  %640 = xor i32 %637, %639
  %641 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %640
  %642 = load <2 x i32>, ptr addrspace(3) %641, align 8
  %643 = getelementptr inbounds nuw i8, ptr addrspace(3) %641, i32 512
  %644 = load <2 x i32>, ptr addrspace(3) %643, align 8
  %645 = xor i32 %640, 2056
  %646 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %645
  %647 = load <2 x i32>, ptr addrspace(3) %646, align 8
  %648 = getelementptr inbounds nuw i8, ptr addrspace(3) %646, i32 512
  %649 = load <2 x i32>, ptr addrspace(3) %648, align 8
  %650 = xor i32 %640, 4112
  %651 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %650
  %652 = load <2 x i32>, ptr addrspace(3) %651, align 8
  %653 = getelementptr inbounds nuw i8, ptr addrspace(3) %651, i32 512
  %654 = load <2 x i32>, ptr addrspace(3) %653, align 8
  %655 = xor i32 %640, 6168
  %656 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %655
  %657 = load <2 x i32>, ptr addrspace(3) %656, align 8
  %658 = getelementptr inbounds nuw i8, ptr addrspace(3) %656, i32 512
  %659 = load <2 x i32>, ptr addrspace(3) %658, align 8
  %.uncasted.extract = extractelement <2 x i32> %642, i64 0
  %.uncasted.extract97 = extractelement <2 x i32> %647, i64 0
  %.uncasted.extract99 = extractelement <2 x i32> %652, i64 0
  %.uncasted.extract101 = extractelement <2 x i32> %657, i64 0
  tail call void asm sideeffect "@$5 st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l,b"(i32 %.uncasted.extract, i32 %.uncasted.extract97, i32 %.uncasted.extract99, i32 %.uncasted.extract101, ptr addrspace(1) %580, i1 %564) #2
  %.uncasted.extract103 = extractelement <2 x i32> %644, i64 0
  %.uncasted.extract105 = extractelement <2 x i32> %649, i64 0
  %.uncasted.extract107 = extractelement <2 x i32> %654, i64 0
  %.uncasted.extract109 = extractelement <2 x i32> %659, i64 0
  tail call void asm sideeffect "@$5 st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l,b"(i32 %.uncasted.extract103, i32 %.uncasted.extract105, i32 %.uncasted.extract107, i32 %.uncasted.extract109, ptr addrspace(1) %581, i1 %565) #2
  %.uncasted.extract111 = extractelement <2 x i32> %642, i64 1
  %.uncasted.extract113 = extractelement <2 x i32> %647, i64 1
  %.uncasted.extract115 = extractelement <2 x i32> %652, i64 1
  %.uncasted.extract117 = extractelement <2 x i32> %657, i64 1
  tail call void asm sideeffect "@$5 st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l,b"(i32 %.uncasted.extract111, i32 %.uncasted.extract113, i32 %.uncasted.extract115, i32 %.uncasted.extract117, ptr addrspace(1) %582, i1 %566) #2
  %.uncasted.extract119 = extractelement <2 x i32> %644, i64 1
  %.uncasted.extract121 = extractelement <2 x i32> %649, i64 1
  %.uncasted.extract123 = extractelement <2 x i32> %654, i64 1
  %.uncasted.extract125 = extractelement <2 x i32> %659, i64 1
  tail call void asm sideeffect "@$5 st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l,b"(i32 %.uncasted.extract119, i32 %.uncasted.extract121, i32 %.uncasted.extract123, i32 %.uncasted.extract125, ptr addrspace(1) %583, i1 %567) #2
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #1

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.commit.group() #2

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.wait.group(i32 immarg) #2

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #3

; Function Attrs: convergent nocallback nofree nounwind memory(argmem: read)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) readonly captures(none)) #4

; Function Attrs: convergent nocallback nofree nounwind memory(argmem: read)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) readonly captures(none)) #4

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nounwind }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { convergent nocallback nofree nounwind memory(argmem: read) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
