; Types that only structural typing allows: a name that nothing uses, and a struct that contains itself.
%unused = type { i8, float }
%endless = type { i32, [1 x %endless] }

@variable = external global %endless

define %endless* @address() {
  ret %endless* @variable
}
