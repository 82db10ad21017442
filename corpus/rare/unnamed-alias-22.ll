; 3.6 has: @__unnamed_alias.2 =
; 3.8 lacks: @__unnamed_alias.2
@__unnamed_alias.1 = global i32 0
@0 = private alias i32, ptr @__unnamed_alias.1
