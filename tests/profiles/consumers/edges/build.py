"""Write the PTX of every case by one route. It needs no GPU.

    build.py FOLDER reference LLC
    build.py FOLDER llc BCSHIFT RELEASE LLC
    build.py FOLDER nvvm BCSHIFT TOOLKIT ARCH

The reference is LLVM 22's own back end on the original. A case without PTX is listed with the reason, and fails
any other route.
"""

import subprocess
import sys
from pathlib import Path

from cases import cases


def commands(route: str, *tools: str) -> list[list[str]]:
    match route, tools:
        case "reference", (llc,):
            return [[llc, "-mcpu=sm_90", "-mattr=+ptx80"]]
        case "llc", (bcshift, release, llc):
            ptx = "+ptx63" if int(release) >= 9 else "+ptx60"
            return [[bcshift, "convert", "-q", "-", "--to", release, "-o", "-"], [llc, "-mcpu=sm_70", f"-mattr={ptx}"]]
        case "nvvm", (bcshift, toolkit, arch):
            return [[bcshift, "compile", "-q", "-", "--cuda", toolkit, "--arch", arch, "-o", "-"]]
    sys.exit(__doc__)


def main(folder: str, *route: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    failed = 0
    for case in cases():
        data = case.module().encode()
        for command in commands(*route):
            step = subprocess.run(command, input=data, capture_output=True, check=False)
            if step.returncode:
                reason = step.stderr.decode(errors="replace").partition("\n")[0]
                print(f"{case.name}: {Path(command[0]).name}: {reason}")
                failed += 1
                break
            data = step.stdout
        else:
            Path(folder, f"{case.name}.ptx").write_bytes(data)
    print(f"{folder}: {len(list(cases())) - failed} compiled, {failed} did not")
    sys.exit(failed > 0 and route[0] != "reference")


if __name__ == "__main__":
    main(*sys.argv[1:])
