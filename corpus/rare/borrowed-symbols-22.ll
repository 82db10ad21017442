; 14 has: declare fastcc i32 @other_name()
; 14 has: @other_count = external global i32
; 14 reports: the aliasee of an `available_externally` alias
; 18 has: @other_name = available_externally alias
; 3.4 has: @exported = external global i32
; 3.8 has: @exported = external dllexport global i32
@exported = external dllexport global i32
@count = available_externally global i32 3
@other_count = available_externally alias i32, ptr @count
@other_name = available_externally alias i32 (), ptr @name
define available_externally fastcc i32 @name() {
  ret i32 1
}
