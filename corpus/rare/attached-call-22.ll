; 13 refuses: a function in the operand bundle
; 14 has: "clang.arc.attachedcall"(i8* (i8*)* @llvm.objc.retainAutoreleasedReturnValue)
define ptr @f() {
  %object = call ptr @f() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  ret ptr %object
}
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
