#!/bin/sh
# Has real LLVM write this folder from sources/. FOLDER/22/bin holds clang, llvm-ar, llvm-lto and a GNU ld.
set -eu
PATH="$(cd "${1:?usage: regenerate.sh FOLDER}" && pwd)/22/bin:$PATH"
cd "$(dirname "$0")"

compile() {
    output=$1 source=$2
    shift 2
    clang --no-default-config --target=x86_64-unknown-linux-gnu -O2 -fno-ident -c "sources/$source" -o "$output" "$@"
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
