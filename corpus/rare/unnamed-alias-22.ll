; 2.9 has: @__unnamed.2 = private global
; 3.7 has: @__unnamed.2 = private alias
; 3.8 lacks: @__unnamed.2
@__unnamed.1 = global i32 0
@0 = private global i32 1
@1 = private alias i32, ptr @0
