//! Takes one file through the stages with one LLVM.

use std::env::consts;

use anyhow::Result;
use bstr::ByteSlice;

use super::behaviour::Behaviour;
use super::bench::{Bench, Column};
use super::cell::{Check, Grade, Stage};
use super::driver::Takes;
use super::installation::Installation;
use super::process::{Ending, Finished};
use super::step::{MODULE, OBJECT, PROGRAM, Scratch, Step};
use super::text::visible;
use crate::container::Package;
use crate::convert::Bitcode;
use crate::ir::Triple;
use crate::{Error, Release};

const PART: &str = "part.bc";
const ASSEMBLY: &str = "module.ll";
const OPTIMIZED: &str = "optimized.bc";
const UNKNOWN_ARCHITECTURE: &str = "unrecognized architecture";
/// How llc says, in one release or another, that it was built without a back end for the triple.
const NO_BACK_END: [&str; 3] = ["unable to get target", "No available targets", "error auto-selecting target"];

/// A file, taken apart into what LLVM's tools can read.
pub struct Contents<'a> {
    file: &'a [u8],
    units: Vec<Unit>,
    pub is_container: bool,
}

/// One module.
struct Unit {
    bitcode: Vec<u8>,
    /// Its position, if the bitcode has several modules.
    position: Option<usize>,
    member: Option<String>,
    triple: String,
    has_main: bool,
}

impl Unit {
    /// In the scratch folder.
    fn file_name(&self) -> &'static str {
        if self.position.is_some() { PART } else { MODULE }
    }
}

impl<'a> Contents<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, Error> {
        let mut contents = Self { file, units: Vec::new(), is_container: false };
        Package::File(file).for_each_piece(|piece| {
            contents.is_container |= !piece.place.is_whole_file();
            let bitcode = Bitcode::read_piece(&piece, None, false)?;
            let modules = if bitcode.index().is_some() { &[][..] } else { &bitcode.modules };
            for (position, module) in modules.iter().enumerate() {
                contents.units.push(Unit {
                    bitcode: piece.bytes.to_vec(),
                    position: (modules.len() > 1).then_some(position),
                    member: piece.place.member.clone(),
                    triple: module.triple.to_string(),
                    has_main: module.global_named("main").is_some_and(|main| !module[main].is_declaration()),
                });
            }
            Ok(())
        })?;
        Ok(contents)
    }
}

pub struct Attempt<'a> {
    bench: &'a Bench<'a>,
    column: &'a Column,
    opt_level: u8,
    /// Lacks the result and the command. It has passed `Run` only once the behaviour has been compared.
    pub check: Check,
    /// What has been run for the latest module, as it would be typed.
    pub commands: Vec<String>,
    /// Whether those commands were for each module of a container, rather than for the file.
    pub is_by_module: bool,
    /// Where the last step is to be run, once all before it have gone well.
    ready: Option<(Scratch, Step)>,
}

impl<'a> Attempt<'a> {
    /// Does all but the run itself.
    pub fn prepare(bench: &'a Bench, column: &'a Column, opt_level: u8, contents: &Contents) -> Result<Self> {
        let check = Check::new(bench.stage);
        let is_by_module = contents.is_container;
        let mut attempt = Self { bench, column, opt_level, check, commands: Vec::new(), is_by_module, ready: None };
        let obstacle = attempt.obstacle_to_running(contents);
        let is_to_run = bench.stage == Stage::Run && obstacle.is_none();
        let mut built = None;
        if contents.units.is_empty() && attempt.takes() != Takes::File {
            attempt.note(["not verified: it holds summaries and no module".into()]);
            return Ok(attempt);
        }
        if let Some(llvm) = &column.llvm {
            let mut passed = Some(bench.llvm_stage());
            for unit in &contents.units {
                let scratch = built.insert(Scratch::holding(&unit.bitcode)?);
                passed = passed.min(attempt.build(llvm, unit, scratch, is_to_run)?);
                if attempt.check.failure.is_some() {
                    let member = unit.member.as_ref().map(|member| format!("in the member {}", visible(member)));
                    attempt.check.messages.extend(member);
                    break;
                }
            }
            attempt.check.passed = passed;
            if passed < Some(bench.llvm_stage()) {
                return Ok(attempt);
            }
        }
        attempt.check.messages.extend(obstacle.map(|obstacle| format!("not run: {obstacle}")));
        if is_to_run {
            attempt.make_ready(contents, built)?;
        }
        Ok(attempt)
    }

    fn takes(&self) -> Takes {
        self.bench.driver.as_ref().map_or(Takes::Program, |driver| driver.takes)
    }

    fn obstacle_to_running(&self, contents: &Contents) -> Option<String> {
        if self.bench.stage < Stage::Run || self.takes() == Takes::File {
            return None;
        }
        match contents.units.as_slice() {
            [unit] if self.takes() == Takes::Program && !unit.has_main && !self.bench.links_more() => {
                Some("it has no main".into())
            }
            [unit] if !self.bench.may_cross() && !is_for_this_machine(&unit.triple) => {
                Some(format!("it is for {}; see --linker and --exec", visible(&unit.triple)))
            }
            [_] => None,
            _ => Some("it has several modules".into()),
        }
    }

    /// Returns the last stage that the module has passed.
    fn build(&mut self, llvm: &Installation, unit: &Unit, scratch: &Scratch, is_to_run: bool) -> Result<Option<Stage>> {
        self.commands.clear();
        let mut passed = None;
        for (stage, failure) in
            [(Stage::Verify, Grade::Rejected), (Stage::Optimize, Grade::OptCrash), (Stage::Compile, Grade::LlcCrash)]
        {
            if stage > self.bench.llvm_stage() {
                break;
            }
            for step in self.steps(stage, llvm, unit, is_to_run) {
                let finished = self.start(&step, scratch)?;
                if stage == Stage::Compile && NO_BACK_END.iter().any(|words| finished.stderr.contains_str(words)) {
                    self.note([format!("not compiled: this llc has no back end for {}", visible(&unit.triple))]);
                    return Ok(passed);
                }
                if stage == Stage::Verify && finished.stderr.contains_str(UNKNOWN_ARCHITECTURE) && llvm.has("llvm-dis")
                {
                    return self.verify_without_opt(llvm, unit, scratch);
                }
                if !self.accept(&step, &finished, failure) {
                    return Ok(passed);
                }
            }
            passed = Some(stage);
        }
        Ok(passed)
    }

    /// opt takes no module for a machine that it has never heard of, such as Metal's `air64`.
    fn verify_without_opt(&mut self, llvm: &Installation, unit: &Unit, scratch: &Scratch) -> Result<Option<Stage>> {
        self.commands.pop();
        for step in verify_as_text(llvm, unit) {
            let finished = self.start(&step, scratch)?;
            if !self.accept(&step, &finished, Grade::Rejected) {
                return Ok(None);
            }
        }
        if self.bench.llvm_stage() > Stage::Verify {
            self.note([format!("not optimized: this opt does not know {}", visible(&unit.triple))]);
        }
        Ok(Some(Stage::Verify))
    }

    fn steps(&self, stage: Stage, llvm: &Installation, unit: &Unit, is_to_run: bool) -> Vec<Step> {
        let step = |tool, arguments: &[&str]| Step::new(llvm.tool(tool), arguments);
        let level = &format!("-O{}", self.opt_level);
        let module = unit.file_name();
        // opt has had -O0 since LLVM 4. It still has work there, such as splitting coroutines.
        let is_optimized = self.opt_level > 0 || Release::named("4") <= Some(self.column.target().release());
        let compiled = if is_optimized { OPTIMIZED } else { module };
        let mut steps = Vec::new();
        match stage {
            Stage::Verify => {
                if let Some(position) = unit.position {
                    steps.push(step("llvm-modextract", &["-b", "-n", &position.to_string(), MODULE, "-o", PART]));
                }
                match llvm.has("opt") {
                    true => steps.push(step("opt", &["-disable-output", module])),
                    false => steps.extend(verify_as_text(llvm, unit)),
                }
            }
            Stage::Optimize => steps.extend(is_optimized.then(|| step("opt", &[level, module, "-o", OPTIMIZED]))),
            _ if is_to_run => {
                steps.push(step("llc", &[level, "-relocation-model=pic", "-filetype=obj", compiled, "-o", OBJECT]));
            }
            // Some back ends, such as NVPTX, write no objects.
            _ => steps.push(step("llc", &[level, compiled, "-o", "program.s"])),
        }
        steps
    }

    fn make_ready(&mut self, contents: &Contents, built: Option<Scratch>) -> Result<()> {
        let scratch = match built {
            Some(scratch) if self.takes() != Takes::File => scratch,
            _ => {
                self.commands.clear();
                self.is_by_module = false;
                Scratch::holding(contents.file)?
            }
        };
        if let Some(step) = self.bench.link_step() {
            let finished = self.start(&step, &scratch)?;
            if !self.accept(&step, &finished, Grade::LinkError) {
                return Ok(());
            }
        }
        let step = match &self.bench.driver {
            Some(driver) => driver.step(self.column.target(), self.column.llvm.as_ref()),
            None => Step::new(PROGRAM, [""; 0]),
        };
        self.commands.push(step.spelled());
        self.ready = Some((scratch, step));
        Ok(())
    }

    /// Runs what has been prepared, if anything has, in a folder that no earlier run has written to.
    pub fn run(&mut self) -> Result<Option<Behaviour>> {
        let Some((scratch, step)) = &self.ready else { return Ok(None) };
        let finished = scratch.twin()?.run(step, &self.bench.supervisor)?;
        let driver = self.bench.driver.as_ref();
        let failure = match &finished.ending {
            ending if ending.was_stopped() => Grade::Timeout,
            Ending::NotStarted(_) if driver.is_none() => Grade::LinkError,
            Ending::NotStarted(_) => Grade::Rejected,
            _ if driver.is_some_and(|driver| driver.has_rejected(&finished)) => Grade::Rejected,
            _ if self.takes() == Takes::Program => return Ok(Some(Behaviour::of_program(finished))),
            _ => {
                self.note(step.said(&finished));
                return Ok(Some(Behaviour::of_driver(finished)));
            }
        };
        self.check.fail(failure, step.complaint(&finished));
        Ok(None)
    }

    fn start(&mut self, step: &Step, scratch: &Scratch) -> Result<Finished> {
        self.commands.push(step.spelled());
        scratch.run(step, &self.bench.supervisor)
    }

    /// Whether a tool has done its work. Notes what it said either way.
    fn accept(&mut self, step: &Step, finished: &Finished, failure: Grade) -> bool {
        // A reader that dislikes the debug info throws all of it away, and exits as if nothing were wrong.
        if finished.ending.code() == Some(0) && !finished.stderr.contains_str("ignoring invalid debug") {
            self.note(step.said(finished));
            return true;
        }
        self.check.fail(if finished.ending.was_stopped() { Grade::Timeout } else { failure }, step.complaint(finished));
        false
    }

    /// Each tool repeats the warnings of the one before it.
    fn note(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            if !self.check.messages.contains(&line) {
                self.check.messages.push(line);
            }
        }
    }
}

/// llvm-dis only reads. llvm-as also runs the verifier.
fn verify_as_text(llvm: &Installation, unit: &Unit) -> Vec<Step> {
    let mut steps = vec![Step::new(llvm.tool("llvm-dis"), [unit.file_name(), "-o", ASSEMBLY])];
    steps.extend(llvm.has("llvm-as").then(|| Step::new(llvm.tool("llvm-as"), ["-disable-output", ASSEMBLY])));
    steps
}

/// llc compiles a module without a triple for the machine that it runs on.
fn is_for_this_machine(triple: &str) -> bool {
    let host = Triple::new(format!("{}-unknown-{}", consts::ARCH, consts::OS).as_bytes());
    let own = Triple::new(triple.as_bytes());
    triple.is_empty() || (own.arch(), own.os()) == (host.arch(), host.os())
}
