//! Links a converted caller with a callee that the source release compiled, and the reverse, on generated signatures.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use bcshift::Options;
use fastrand::Rng;
use rstest::rstest;

use crate::llvm::{Llvm, output_of};

const SIGNATURES: usize = 60;

/// Each with its width. Integers come more than once, to use up the registers.
const TYPES: [(&str, usize); 23] = [
    ("i8", 8),
    ("i16", 16),
    ("i32", 32),
    ("i32", 32),
    ("i64", 64),
    ("i64", 64),
    ("i64", 64),
    ("i128", 128),
    ("i128", 128),
    ("half", 16),
    ("float", 32),
    ("double", 64),
    ("double", 64),
    ("fp128", 128),
    ("<4 x i8>", 32),
    ("<8 x i8>", 64),
    ("<2 x i16>", 32),
    ("<4 x i16>", 64),
    ("<2 x i32>", 64),
    ("<2 x float>", 64),
    ("<4 x float>", 128),
    ("<2 x i64>", 128),
    ("<4 x half>", 64),
];

struct Machine {
    triple: &'static str,
    flags: &'static [&'static str],
    emulator: Option<&'static str>,
    /// `_start`, which calls `run`, and `report`, which writes its argument's first byte to standard output.
    runtime: &'static str,
    /// The types that are refused for some target.
    refused: &'static [&'static str],
}

const X86_64: Machine = Machine {
    triple: "x86_64-unknown-linux-gnu",
    flags: &[],
    emulator: None,
    refused: &[],
    runtime: "_start: call run; mov $60, %eax; xor %edi, %edi; syscall
        report: push %rdi; mov $1, %eax; mov $1, %edi; mov %rsp, %rsi; mov $1, %edx; syscall; pop %rdi; ret",
};
const I686: Machine = Machine {
    triple: "i686-unknown-linux-gnu",
    flags: &["-mattr=+f16c"],
    emulator: None,
    refused: &[],
    runtime: "_start: call run; mov $1, %eax; xor %ebx, %ebx; int $0x80
        report: push %ebx; mov $4, %eax; mov $1, %ebx; lea 8(%esp), %ecx; mov $1, %edx; int $0x80; pop %ebx; ret",
};
const AARCH64: Machine = Machine {
    triple: "aarch64-unknown-linux-gnu",
    flags: &[],
    emulator: Some("qemu-aarch64"),
    refused: &[],
    runtime: "_start: bl run; mov x8, 93; mov x0, 0; svc 0
        report: str x0, [sp, -16]!; mov x8, 64; mov x0, 1; mov x1, sp; mov x2, 1; svc 0; add sp, sp, 16; ret",
};
const ARM: Machine = Machine {
    triple: "armv7-unknown-linux-gnueabihf",
    flags: &["-mattr=+neon,+fp16"],
    emulator: Some("qemu-arm"),
    refused: &["<4 x half>"],
    runtime: "_start: bl run; mov r7, #1; mov r0, #0; svc 0
        report: push {r0, r7}; mov r7, #4; mov r0, #1; mov r1, sp; mov r2, #1; svc 0; pop {r0, r7}; bx lr",
};
const RISCV: Machine = Machine {
    triple: "riscv64-unknown-linux-gnu",
    flags: &["-mattr=+m,+f,+d", "-target-abi=lp64d"],
    emulator: Some("qemu-riscv64"),
    refused: &["<4 x half>", "<2 x float>", "<4 x float>", "<4 x i8>", "<8 x i8>", "<4 x i16>"],
    runtime: "_start: call run; li a7, 93; li a0, 0; ecall
        report: sd a0, -16(sp); li a7, 64; li a0, 1; addi a1, sp, -16; li a2, 1; ecall; ret",
};

/// What a back end without `half` calls, for ordinary positive numbers.
const HALF_RUNTIME: &str = "
define float @__gnu_h2f_ieee(i16 %half) {
  %wide = zext i16 %half to i32
  %shifted = shl i32 %wide, 13
  %bits = add i32 %shifted, 939524096
  %float = bitcast i32 %bits to float
  ret float %float
}
define i16 @__gnu_f2h_ieee(float %float) {
  %bits = bitcast float %float to i32
  %shifted = sub i32 %bits, 939524096
  %wide = lshr i32 %shifted, 13
  %half = trunc i32 %wide to i16
  ret i16 %half
}";

struct Operand {
    ty: &'static str,
    bits: usize,
    value: u128,
}

impl Operand {
    /// With these bytes every float, and every lane of one, is an ordinary positive number.
    fn random(rng: &mut Rng, machine: &Machine) -> Self {
        let types: Vec<_> = TYPES.into_iter().filter(|(ty, _)| !machine.refused.contains(ty)).collect();
        let (ty, bits) = rng.choice(types).unwrap();
        Self { ty, bits, value: (0..bits / 8).fold(0, |value, _| value << 8 | rng.u128(0x11..0x70)) }
    }

    fn constant(&self) -> String {
        format!("{0} bitcast (i{1} {2} to {0})", self.ty, self.bits, self.value)
    }

    /// Reports `number` if the value called `name` is not this one.
    fn check(&self, name: &str, number: usize) -> String {
        let Self { ty, bits, value } = self;
        format!(
            "  %{name}.bits = bitcast {ty} %{name} to i{bits}\n  %{name}.same = icmp eq i{bits} %{name}.bits, {value}\n  \
             br i1 %{name}.same, label %{name}.next, label %{name}.wrong\n{name}.wrong:\n  \
             call void @report(i32 {number})\n  br label %{name}.next\n{name}.next:\n"
        )
    }
}

/// A caller and a callee in a syntax that every release takes, and each signature.
fn programs(machine: &Machine, seed: u64) -> ([String; 2], Vec<String>) {
    let mut rng = Rng::with_seed(seed);
    let mut caller = String::from("declare void @report(i32)\n");
    let mut callee = caller.clone();
    let mut calls = String::new();
    let mut signatures = Vec::new();
    for number in 0..SIGNATURES {
        let result = Operand::random(&mut rng, machine);
        let arguments: Vec<_> = (0..rng.usize(..16)).map(|_| Operand::random(&mut rng, machine)).collect();
        let list = |item: fn(usize, &Operand) -> String| {
            arguments.iter().enumerate().map(|(index, own)| item(index, own)).collect::<Vec<_>>().join(", ")
        };
        let signature = format!("{} @f{number}({})", result.ty, list(|index, own| format!("{} %a{index}", own.ty)));
        let checks: String =
            arguments.iter().enumerate().map(|(index, own)| own.check(&format!("a{index}"), number)).collect();
        writeln!(callee, "define {signature} nounwind {{\n{checks}  ret {}\n}}", result.constant()).unwrap();
        writeln!(caller, "declare {signature}").unwrap();
        writeln!(calls, "  %r{number} = call {} @f{number}({})", result.ty, list(|_, own| own.constant())).unwrap();
        calls += &result.check(&format!("r{number}"), number);
        signatures.push(signature);
    }
    writeln!(caller, "define void @run() nounwind {{\n{calls}  call void @report(i32 {SIGNATURES})\n  ret void\n}}")
        .unwrap();
    ([caller, callee], signatures)
}

/// The linker that comes with Rust, which links for every machine.
fn linker() -> PathBuf {
    let folder = output_of(Command::new("rustc").args(["--print", "target-libdir"]), &[]).unwrap();
    Path::new(String::from_utf8(folder).unwrap().trim()).with_file_name("bin").join("rust-lld")
}

impl Machine {
    fn module(&self, text: &str) -> String {
        format!("target triple = \"{}\"\n{text}", self.triple)
    }

    fn compile(&self, llvm: &Llvm, bitcode: &[u8]) -> Vec<u8> {
        llvm.tool("llc", &[self.flags, &["-filetype=obj", "-relocation-model=static"]].concat(), bitcode).unwrap()
    }

    /// Returns the numbers that the program reports.
    fn run(&self, objects: [&[u8]; 3]) -> Result<Vec<u8>, String> {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("program");
        let mut link = Command::new(linker());
        link.args(["-flavor", "gnu", "-z", "execstack", "-o"]).arg(&program);
        for (number, object) in objects.iter().enumerate() {
            let path = folder.path().join(format!("{number}.o"));
            fs::write(&path, object).unwrap();
            link.arg(path);
        }
        output_of(&mut link, &[])?;
        output_of(Command::new(self.emulator.unwrap_or("env")).arg(program), &[])
    }
}

/// `ABI_SEEDS` asks for more than one set of signatures. A release that is not installed, such as 11 in CI, is left out.
#[rstest]
#[case::x86_64(X86_64, "7")]
#[case::i686(I686, "7")]
#[case::aarch64(AARCH64, "7")]
#[case::arm(ARM, "7")]
#[case::riscv(RISCV, "9")]
#[ignore = "needs LLVM"]
fn values_arrive_where_the_source_release_put_them(#[case] machine: Machine, #[case] oldest: bcshift::Release) {
    let newest = Llvm::installed("22");
    let lines = [".globl _start, report", ".text"].into_iter().chain(machine.runtime.split([';', '\n']));
    let assembly: String = lines.map(|line| format!("module asm \"{line}\"\n")).collect();
    let runtime = machine.compile(&newest, machine.module(&(assembly + HALF_RUNTIME)).as_bytes());
    let mut faults = Vec::new();
    for seed in 0..std::env::var("ABI_SEEDS").map_or(1, |count| count.parse().unwrap()) {
        let (texts, signatures) = programs(&machine, seed);
        let inputs = texts.map(|text| newest.assemble(&machine.module(&text)).unwrap());
        let native = inputs.each_ref().map(|bitcode| machine.compile(&newest, bitcode));
        let targets = ["7", "11", "14", "18"].into_iter().filter_map(|name| Llvm::find(name.parse().unwrap()));
        for target in targets.filter(|target| target.release >= oldest) {
            let converted = inputs.each_ref().map(|bitcode| {
                machine.compile(&target, &bcshift::convert(bitcode, &Options::new(target.release)).unwrap().bytes)
            });
            for (which, caller, callee) in
                [("caller", &converted[0], &native[1]), ("callee", &native[0], &converted[1])]
            {
                let place = format!("seed {seed}, {which} converted to {}", target.release);
                match machine.run([&runtime, caller, callee]) {
                    Ok(mut numbers) if numbers.last() == Some(&(SIGNATURES as u8)) => {
                        numbers.pop();
                        numbers.dedup();
                        faults.extend(
                            numbers.iter().map(|&number| format!("{place}: {}", signatures[usize::from(number)])),
                        );
                    }
                    other => faults.push(format!("{place}: {other:?}")),
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
