//! Runs the tools of an installed LLVM release.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use bcshift::Release;

/// The releases that `.ci/install-llvm` installs.
pub const RELEASES: [&str; 5] = ["3.8", "7", "14", "18", "22"];

/// What a tool or a program said when it failed.
pub type Result<T> = std::result::Result<T, String>;

/// The folder that has a folder for each release.
pub fn root() -> PathBuf {
    let in_home = || std::env::home_dir().unwrap().join(".cache/llvm-releases");
    std::env::var_os("LLVM_RELEASES").map_or_else(in_home, PathBuf::from)
}

pub struct Llvm {
    pub release: Release,
    tools: PathBuf,
}

impl Llvm {
    /// Panics if the release is missing: a test that cannot ask LLVM has not passed.
    pub fn installed(name: &str) -> Self {
        Self::find(name.parse().unwrap())
            .unwrap_or_else(|| panic!("LLVM {name} is not installed; run .ci/install-llvm"))
    }

    pub fn find(release: Release) -> Option<Self> {
        let tools = root().join(release.to_string()).join("bin");
        tools.join("llc").exists().then_some(Self { release, tools })
    }

    pub fn tool(&self, name: &str, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        output_of(limited(&self.tools.join(name)).args(arguments), input)
            .map_err(|message| format!("{name} {}: {message}", self.release))
    }

    /// Also verifies.
    pub fn assemble(&self, text: &str) -> Result<Vec<u8>> {
        self.tool("llvm-as", &[], text.as_bytes())
    }

    pub fn disassemble(&self, bitcode: &[u8]) -> Result<String> {
        self.tool("llvm-dis", &[], bitcode).map(|text| String::from_utf8_lossy(&text).into())
    }

    pub fn optimize(&self, passes: &str, bitcode: &[u8]) -> Result<Vec<u8>> {
        self.tool("opt", &[passes], bitcode)
    }

    /// Verifies, compiles, links and runs a program. Returns what it printed, if its exit status is 0.
    pub fn run(&self, bitcode: &[u8], input: &[u8]) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir().unwrap();
        let (object, program) = (folder.path().join("program.o"), folder.path().join("program"));
        fs::write(&object, self.tool("llc", &["-O0", "-relocation-model=pic", "-filetype=obj"], bitcode)?).unwrap();
        link(&object, &program)?;
        output_of(&mut limited(&program), input).map_err(|message| format!("the program: {message}"))
    }
}

/// A wrong `cmpxchg` loop would spin for ever, and so do old back ends on some input.
fn limited(program: &Path) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -t 20 && exec "$0" "$@""#]).arg(program);
    command
}

fn link(object: &Path, program: &Path) -> Result<Vec<u8>> {
    output_of(Command::new("c++").arg(object).arg("-o").arg(program).args(["-lm", "-latomic", "-pthread"]), &[])
        .map_err(|message| format!("the linker: {message}"))
}

pub fn output_of(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let output =
        command.stdin(File::open(&file).unwrap()).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let complaints = String::from_utf8_lossy(&output.stderr);
    // LLVM discards debug info that does not verify, and only warns.
    if output.status.success() && !complaints.contains("ignoring invalid debug info") {
        return Ok(output.stdout);
    }
    Err(format!("{}: {}", output.status, complaints.trim()))
}
