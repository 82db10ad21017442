//! Shell scripts that stand in for LLVM. An object, and so a program, is the script `program` beside the tools.

use std::process::Command;

use crate::command::{PROGRAM, Run, command};
use crate::project::Project;

/// Where each tool is told to write is its last argument.
const LAST: &str = r#"for last; do :; done"#;

impl Project {
    /// `in/sum.bc`, a program from LLVM 14, and these releases under `llvm`. Each program prints two lines.
    pub fn with_llvm(releases: &[&str]) -> Self {
        let project = Self::empty();
        project.copy("14/integers.bc", "in/sum.bc");
        project.script("linker", r#"cp "$1" "$3""#);
        for release in releases {
            project.tool(release, "opt", "");
            project.tool(release, "llc", "");
            project.program(release, "echo one; echo two");
        }
        project
    }

    /// Another process writes it: a file that any thread's new child has open for writing cannot be started.
    pub fn script(&self, name: &str, text: &str) {
        self.write("script", format!("#!/bin/sh\n{text}\n"));
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        let mut install = Command::new("install");
        assert!(install.arg(self.path("script")).arg(self.path(name)).status().unwrap().success());
    }

    /// A tool that logs its call, and does `first` before its work.
    pub fn tool(&self, release: &str, name: &str, first: &str) {
        let version = format!(r#"[ "$1" = --version ] && exec echo LLVM version {release}.0"#);
        let log = format!(r#"echo {name} {release} "$@" >> {}"#, self.path("log").display());
        let work = match name {
            "opt" => format!(r#"[ "$1" = -disable-output ] || {{ {LAST}; cp "$2" "$last"; }}"#),
            _ => format!(r#"{LAST}; cp "${{0%/*}}/program" "$last""#),
        };
        self.script(&format!("llvm/{release}/bin/{name}"), &[&version, &log, first, &work].join("\n"));
    }

    pub fn program(&self, release: &str, text: &str) {
        self.script(&format!("llvm/{release}/bin/program"), text);
    }

    /// The calls of tools since this was last asked.
    pub fn calls(&self) -> String {
        let calls = std::fs::read_to_string(self.path("log")).unwrap_or_default();
        self.write("log", "");
        calls
    }

    /// A command line with the flags that have programs run.
    pub fn running(&self, line: &str) -> Command {
        let line = format!("{line} --llvm-root llvm --check run --linker ./linker");
        let mut command = command(&line.split_whitespace().collect::<Vec<_>>());
        std::fs::create_dir_all(self.path("tmp")).unwrap();
        command.current_dir(&self.0).env("TMPDIR", self.path("tmp"));
        command
    }

    pub fn run_programs(&self, line: &str) -> Run {
        Run::of(&mut self.running(line))
    }

    /// Has a shell run the first command that a run says will reproduce a cell.
    pub fn reproduce(&self, run: &Run) -> Run {
        let line = run.printed().lines().find_map(|line| line.trim_start().strip_prefix("$ ")).unwrap();
        let folder = std::path::Path::new(PROGRAM).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        Run::of(Command::new("sh").args(["-c", line]).env("PATH", path).env("TMPDIR", self.0.path()))
    }

    /// Whether the process whose id a script has written to a file is gone.
    pub fn has_ended(&self, file: &str) -> bool {
        let id: u32 = self.read(file).trim().parse().unwrap();
        Run::of(Command::new("sh").args(["-c", &format!("kill -0 {id}")])).status != 0
    }
}
