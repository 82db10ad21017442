#!/usr/bin/env bash
# Takes kernels to machine code with the real tools, and needs no GPU.
#
#     kernels.sh BCSHIFT TOOLKIT LLC FILE...
#
# A file whose name starts with `gfx90a` goes through LLC. Any other goes through `bcshift compile` and ptxas for sm_80.
set -euo pipefail
bcshift=$1 toolkit=$2 llc=$3
shift 3
ptxas=$(find -L "$toolkit" -name ptxas -type f -print -quit)
release=$("$llc" --version | sed -n 's/.*LLVM version \([0-9]*\).*/\1/p')
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

has() { grep -qE "$1" "$work/code" || { echo "$file: the code lacks $1" >&2 && exit 1; }; }

for file in "$@"; do
    if [[ $(basename "$file") == gfx90a* ]]; then
        "$bcshift" convert -q "$file" --to "$release" -o - | "$llc" -mcpu=gfx90a -o "$work/code"
        has 'amdgcn_target.*gfx90a'
        has '(global|buffer)_store'
        [[ $file != *matmul* ]] || has v_mfma
        if grep -q s_swappc "$work/code"; then
            echo "$file: the code has a call" >&2 && exit 1
        fi
    else
        "$bcshift" compile -q "$file" --cuda "$toolkit" --arch sm_80 -o "$work/code"
        has '\b(st|atom|red)\.'
        [[ $file != *matmul* ]] || has mma.sync.aligned
        "$ptxas" -arch sm_80 "$work/code" -o "$work/cubin"
    fi
done
echo "$# files have become machine code"
