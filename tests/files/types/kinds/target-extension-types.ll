; from: 22
; to 15: refused target-extension-types
; to 16: no target-extension-types
declare void @f(target("spirv.Event"))
