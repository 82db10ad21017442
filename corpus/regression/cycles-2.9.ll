%pointer = type %pointer*
%state = type %state* (i32)

@loop = global %pointer null
@machine = global %state* null

define void @leave() {
  unwind
}
