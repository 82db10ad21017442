; A C++ int, thrown through a cleanup to the second of two handlers, with the llvm.eh intrinsics.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

@_ZTIi = external constant i8*
@_ZTIl = external constant i8*
@cleaned = private unnamed_addr constant [11 x i8] c"cleaned up\00"
@caught = private unnamed_addr constant [11 x i8] c"caught %d\0A\00"

declare i32 @puts(i8*) nounwind
declare i32 @printf(i8*, ...) nounwind
declare i32 @__gxx_personality_v0(...)
declare i8* @__cxa_allocate_exception(i64) nounwind
declare void @__cxa_throw(i8*, i8*, i8*) noreturn
declare i8* @__cxa_begin_catch(i8*) nounwind
declare void @__cxa_end_catch()
declare i32 @llvm.eh.typeid.for(i8*) nounwind
declare i8* @llvm.eh.exception() nounwind readonly
declare i32 @llvm.eh.selector(i8*, i8*, ...) nounwind
declare void @_Unwind_Resume_or_Rethrow(i8*)

define void @fail(i32 %code) noinline {
entry:
  %exception = call i8* @__cxa_allocate_exception(i64 4)
  %payload = bitcast i8* %exception to i32*
  store i32 %code, i32* %payload, align 4
  call void @__cxa_throw(i8* %exception, i8* bitcast (i8** @_ZTIi to i8*), i8* null) noreturn
  unreachable
}

define void @guarded(i32 %code) noinline {
entry:
  invoke void @fail(i32 %code) to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %exception = call i8* @llvm.eh.exception()
  %selector = call i32 (i8*, i8*, ...)* @llvm.eh.selector(i8* %exception, i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*), i32 0)
  %length = call i32 @puts(i8* getelementptr inbounds ([11 x i8]* @cleaned, i32 0, i32 0))
  call void @_Unwind_Resume_or_Rethrow(i8* %exception) noreturn
  unreachable
}

define i32 @main() {
entry:
  invoke void @guarded(i32 7) to label %wrong unwind label %dispatch
dispatch:
  %exception = call i8* @llvm.eh.exception()
  %selector = call i32 (i8*, i8*, ...)* @llvm.eh.selector(i8* %exception, i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*),
      i8* bitcast (i8** @_ZTIl to i8*), i8* bitcast (i8** @_ZTIi to i8*))
  %int = call i32 @llvm.eh.typeid.for(i8* bitcast (i8** @_ZTIi to i8*))
  %is_int = icmp eq i32 %selector, %int
  br i1 %is_int, label %handler, label %wrong
handler:
  %object = call i8* @__cxa_begin_catch(i8* %exception)
  %payload = bitcast i8* %object to i32*
  %code = load i32* %payload, align 4
  %length = call i32 (i8*, ...)* @printf(i8* getelementptr inbounds ([11 x i8]* @caught, i32 0, i32 0), i32 %code)
  call void @__cxa_end_catch()
  ret i32 0
wrong:
  ret i32 1
}
