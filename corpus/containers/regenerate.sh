#!/bin/sh
# Has real LLVM write this folder from sources/. FOLDER/22/bin holds clang, LLVM's tools and a GNU ld.
set -eu
PATH="$(cd "${1:?usage: regenerate.sh FOLDER}" && pwd)/22/bin:$PATH"
cd "$(dirname "$0")"

compile() {
    output=$1 source=$2
    shift 2
    clang --no-default-config --target=x86_64-unknown-linux-gnu -O2 -fno-ident -ffile-compilation-dir=. -c "sources/$source" -o "$output" "$@"
}

compile thin.bc counter.c -flto=thin
compile full.bc counter.c -flto=full
compile tables.bc shapes.cpp -flto=thin -fvisibility=hidden -fwhole-program-vtables -fno-split-lto-unit
compile split.bc shapes.cpp -flto=thin -fvisibility=hidden -fwhole-program-vtables -fsplit-lto-unit
compile darwin.bc plain.c -emit-llvm --target=x86_64-apple-macos11
compile native.o plain.c
compile elf.o plain.c -fembed-bitcode
compile elf-32-big-endian.o plain.c -fembed-bitcode --target=powerpc-unknown-linux-gnu
compile mach-o.o plain.c -fembed-bitcode --target=x86_64-apple-macos11
compile second.o counter.c -fembed-bitcode
ld -r elf.o second.o -o linked.o
llvm-lto -thinlto-action=thinlink thin.bc -o index.bc

cp thin.bc a-member-with-a-long-name.o
rm -f ./*.a
llvm-ar rc --format=gnu gnu.a a-member-with-a-long-name.o native.o sources/plain.c second.o
llvm-ar rcS --format=gnu no-index.a thin.bc native.o
llvm-ar rc --format=bsd bsd.a darwin.bc
llvm-ar rc --format=gnu embedded.a elf.o sources/plain.c
rm a-member-with-a-long-name.o second.o

compile spare.o jump.c -fembed-bitcode
llvm-ar rc --format=gnu spare.a full.bc spare.o
llvm-objcopy --add-section .rodata.blob=full.bc native.o data.o
llvm-ar rc --format=gnu data.a full.bc data.o
llvm-objcopy --set-section-flags .llvmbc=alloc,readonly elf.o loaded.o
ld -shared -s -z noseparate-code -z max-page-size=16 -z norelro loaded.o -o loaded
chmod -x loaded
rm spare.o data.o loaded.o

compile wasm.o plain.c -fembed-bitcode --target=wasm32
compile coff.o plain.c -fembed-bitcode --target=x86_64-pc-windows-msvc
compile thin-link.o plain.c -flto=thin -fthin-link-bitcode=thin-link.bc
compile arm64.o plain.c -flto --target=arm64-apple-macos11
llvm-lipo -create arm64.o mach-o.o -output universal.o
compile native-wasm.o plain.c --target=wasm32
compile lto-wasm.o conventions.c -flto --target=wasm32 -w
llvm-ar rcS wasm.a native-wasm.o lto-wasm.o
rm thin-link.o arm64.o native-wasm.o lto-wasm.o

for machine in i686 arm64ec aarch64; do
    compile $machine.obj conventions.c -flto --target=$machine-pc-windows-msvc -w
done
llvm-lib /machine:arm64ec /def:sources/imports.def /out:imports.lib
llvm-lib /machine:x86 i686.obj /out:x86.lib
llvm-lib /machine:arm64x arm64ec.obj aarch64.obj imports.lib /out:arm64x.lib
rm ./*.obj imports.lib

gpus="--offload-arch=gfx906 --offload-arch=gfx90a -nogpulib -nogpuinc"
compile openmp.o offload.c $gpus -fopenmp
compile openmp-host.bc offload.c $gpus -fopenmp -flto
hip="$gpus -fgpu-rdc --no-offload-new-driver"
compile hip.o offload.hip $hip
compile hip-bundle offload.hip $hip -emit-llvm
compile hip-compressed offload.hip $hip -emit-llvm --offload-compress
