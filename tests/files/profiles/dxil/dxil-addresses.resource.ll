; from: 22
; to dxil: rewritten dxil-addresses
target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%class.Texture = type { float, i32 }
%dx.types.Handle = type { ptr }
@textures = external constant [0 x %class.Texture]
define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %element = getelementptr %class.Texture, ptr @textures, i32 %id, !dx.nonuniform !{i32 1}
  %texel = load float, ptr %element
  %half = insertvalue %class.Texture poison, float %texel, 0
  %mips = getelementptr i8, ptr %element, i32 4
  %level = load i32, ptr %mips
  %whole = insertvalue %class.Texture %half, i32 %level, 1
  %handle = call %dx.types.Handle @dx.op.createHandleForLib.class.Texture(i32 160, %class.Texture %whole)
  ret void
}
declare i32 @dx.op.threadId.i32(i32, i32)
declare %dx.types.Handle @dx.op.createHandleForLib.class.Texture(i32, %class.Texture)
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"lib", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, null}

; --- dxil ---
; LLVM 3.7 assembly
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%class.Texture = type { float, i32 }
%dx.types.Handle = type { i8* }

@textures = external constant [0 x %class.Texture]

define void @main() {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %1 = getelementptr [0 x %class.Texture], [0 x %class.Texture]* @textures, i32 0, i32 %id, !dx.nonuniform !0
  %whole = load %class.Texture, %class.Texture* %1, align 4
  %handle = call %dx.types.Handle @dx.op.createHandleForLib.class.Texture(i32 160, %class.Texture %whole)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)

declare %dx.types.Handle @dx.op.createHandleForLib.class.Texture(i32, %class.Texture)

!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1}
!1 = !{!"lib", i32 6, i32 3}
!2 = !{void ()* @main, !"main", null, null, null}
