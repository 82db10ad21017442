; 2.9 has: pragma
; 2.9 -S refuses: any name for named metadata
; 3.6 lacks: "kind of its own"
; 3.7 lacks: "unit"
; 3.8 has: "unit"="metres"
; 3.8 has: "kind of its own"
define void @walk(i32 "unit"="metres" %distance) {
  ret void, !\34th !{!"kind of its own"}
}

!\23pragma = !{}
