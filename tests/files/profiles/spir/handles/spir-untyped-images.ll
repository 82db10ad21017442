; from: 16
; to spir-1.2: refused spir-untyped-images
target triple = "spir64"
declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))

; --- spir-1.2 ---
; refused: an image as a plain `ptr`, as clang 15 and 16 write it, in @_Z15get_image_width11ocl_image2d [spir-untyped-images]
