//! The flags that say how far outputs are taken and with which tools, and what they come to.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use hashbrown::HashMap;

use super::cell::Stage;
use super::digest::Digest;
use super::driver::{self, Driver, Takes, Template};
use super::installation::Installation;
use super::process::Supervisor;
use super::search::{self, Choice};
use super::step::{self, OBJECT, PROGRAM, Step};
use crate::cli::say;
use crate::cli::settings::Settings;
use crate::{Error, Options, Release, Target};

#[derive(clap::Args)]
#[command(next_help_heading = "Real LLVM")]
pub struct Flags {
    /// Use the LLVM in FOLDER for TARGET, or with `auto`, those installed on the system; may be repeated
    #[arg(long, value_name = "TARGET=FOLDER|auto")]
    llvm: Vec<Choice>,
    /// Use every LLVM that is installed in a folder of this one; may be repeated
    #[arg(long, value_name = "FOLDER")]
    llvm_root: Vec<PathBuf>,
    /// How far to take each output [default: verify]
    #[arg(long, value_name = "STAGE")]
    check: Option<Stage>,
    /// The level at which opt and llc optimize each output
    #[arg(short = 'O', long, value_name = "LEVEL", default_value_t = 2, value_parser = clap::value_parser!(u8).range(0..=3))]
    opt_level: u8,
    /// Run this on each output, in place of linking and running it. It may name {file}, {object}, {program}, {target},
    /// {release} and {bin}; no shell is involved
    #[arg(long, value_name = "COMMAND")]
    exec: Option<Template>,
    /// The compiler driver that links each program [default: c++]
    #[arg(long, value_name = "PROGRAM")]
    linker: Option<PathBuf>,
    /// One more argument for it, such as a library; may be repeated
    #[arg(long, value_name = "ARGUMENT", allow_hyphen_values = true)]
    link_arg: Vec<OsString>,
    /// How long one tool or one program may take
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

pub struct Bench<'a> {
    flags: &'a Flags,
    pub(super) settings: &'a Settings,
    pub stage: Stage,
    pub(super) driver: Option<Driver>,
    /// The linker and its arguments, if programs are linked.
    link: Vec<OsString>,
    installations: HashMap<Target, Installation>,
    pub(super) supervisor: Supervisor,
}

/// A target, and the LLVM that is given its outputs.
pub struct Column {
    pub options: Options,
    pub(super) llvm: Option<Installation>,
}

impl Column {
    pub fn target(&self) -> &Target {
        &self.options.target
    }

    pub fn has_llvm(&self) -> bool {
        self.llvm.is_some()
    }

    /// This one's outputs with the other's LLVM.
    pub fn under_llvm_of(&self, other: &Self) -> Self {
        Self { options: self.options.clone(), llvm: other.llvm.clone() }
    }
}

impl<'a> Bench<'a> {
    pub fn new(flags: &'a Flags, settings: &'a Settings) -> Result<Self> {
        let stage = flags.check.unwrap_or(if flags.exec.is_some() { Stage::Run } else { Stage::Verify });
        if flags.exec.is_some() && stage != Stage::Run {
            bail!(Error::usage(format_args!("--exec runs each output, which --check {stage} does not ask for")));
        }
        let driver = flags.exec.as_ref().map(Driver::new).transpose()?;
        let mut link = Vec::new();
        if stage == Stage::Run && driver.as_ref().is_none_or(|driver| driver.takes == Takes::Program) {
            link.push(driver::find_program("--linker", flags.linker.as_deref().unwrap_or("c++".as_ref()))?.into());
            link.extend([OBJECT, "-o", PROGRAM].map(OsString::from));
            // Code that was not compiled with -fPIC takes its libraries' symbols for its own, which a PIE cannot do.
            link.extend((cfg!(target_os = "linux") && flags.linker.is_none()).then(|| "-no-pie".into()));
            link.extend(flags.link_arg.iter().map(|word| step::anchored(word)));
            // Before glibc 2.34, these are libraries of their own.
            link.extend(["-lm", "-ldl", "-pthread"].map(OsString::from).into_iter().filter(|_| cfg!(unix)));
        } else if flags.linker.is_some() || !flags.link_arg.is_empty() {
            bail!(Error::usage("nothing is linked, so --linker and --link-arg have no use; add --check run"));
        }
        let supervisor = Supervisor::new(Duration::from_secs(flags.timeout.into()))?;
        let installations = search::find(&flags.llvm, &flags.llvm_root, &supervisor)?;
        Ok(Self { flags, settings, stage, driver, link, installations, supervisor })
    }

    /// A column for each target. Without any, there is one for each LLVM that has the tools for the stage.
    pub fn columns(&self, targets: &[Target]) -> Result<Vec<Column>> {
        if targets.is_empty() {
            let releases = self.releases();
            if releases.is_empty() {
                bail!(Error::usage(format_args!("no LLVM has the tools for --check {}; see --llvm-root", self.stage)));
            }
            return releases.into_iter().map(|release| self.column(&release.into())).collect();
        }
        for choice in &self.flags.llvm {
            // When programs are run, one more release may be there for the inputs.
            if let Choice::Named(target, _) = choice
                && self.stage < Stage::Run
                && !targets.iter().any(|own| own == target || Target::from(own.release()) == *target)
            {
                bail!(Error::usage(format_args!("--llvm names {target}, which is not among the targets of --to")));
            }
        }
        let distinct = targets.iter().enumerate().filter(|&(position, target)| !targets[..position].contains(target));
        distinct.map(|(_, target)| self.column(target)).collect()
    }

    pub fn column(&self, target: &Target) -> Result<Column> {
        // The files keep every thread busy, so each is converted on one.
        let options = self.settings.options(target.clone(), false)?;
        let column = Column { options, llvm: self.llvm_for(target).cloned() };
        let stage = self.stage;
        let release = target.release();
        let was_searched_for =
            !self.flags.llvm_root.is_empty() || self.flags.llvm.iter().any(|choice| matches!(choice, Choice::Auto));
        match column.llvm.as_ref().map(|llvm| (llvm, self.missing_tool(llvm))) {
            Some((llvm, Some(tool))) => {
                bail!(Error::usage(format_args!("--check {stage} needs {tool}, and {llvm} has none")))
            }
            None if self.needs_llvm() => bail!(Error::usage(format_args!(
                "--check {stage} needs LLVM {release}; name its folder with --llvm-root or --llvm, or leave {target} out"
            ))),
            None if was_searched_for => say(format_args!("warning: found no LLVM {release} to verify for {target}")),
            _ => {}
        }
        Ok(column)
    }

    /// For running an input. The flags that say how to convert are meant for the targets, and may not fit this release.
    pub(super) fn plain_column(&self, release: Release) -> Column {
        let options = Options { from: self.settings.common.source.from, parallel: false, ..Options::new(release) };
        Column { llvm: self.llvm_for(&options.target).cloned(), options }
    }

    fn llvm_for(&self, target: &Target) -> Option<&Installation> {
        self.installations.get(target).or_else(|| self.installations.get(&Target::from(target.release())))
    }

    pub fn has_llvm(&self) -> bool {
        !self.installations.is_empty()
    }

    /// Whether a target without its LLVM would get less than was asked for.
    pub fn needs_llvm(&self) -> bool {
        self.driver.as_ref().map_or(self.flags.check.is_some(), |driver| driver.needs_llvm)
    }

    /// Whether a run in which nothing gets as far as the stage has failed to do what it was asked.
    pub fn insists(&self) -> bool {
        self.flags.check.is_some() || self.driver.is_some()
    }

    /// The last stage that is left to LLVM's own tools.
    pub(super) fn llvm_stage(&self) -> Stage {
        match &self.driver {
            Some(driver) if driver.takes == Takes::File => Stage::Verify,
            _ => self.stage.min(Stage::Compile),
        }
    }

    fn missing_tool(&self, llvm: &Installation) -> Option<&'static str> {
        let tools = [(Stage::Optimize, "opt"), (Stage::Compile, "llc")];
        tools.into_iter().find(|&(stage, tool)| stage <= self.llvm_stage() && !llvm.has(tool)).map(|(_, tool)| tool)
    }

    /// The installed releases that have the tools for the stage, oldest first.
    pub fn releases(&self) -> Vec<Release> {
        let is_usable = |llvm| self.missing_tool(llvm).is_none();
        Release::all()
            .filter(|&release| self.installations.get(&Target::from(release)).is_some_and(is_usable))
            .collect()
    }

    /// The release that runs an input to get the right result: its own, or else the newest.
    pub fn reference_for(&self, source: Release) -> Option<Release> {
        if self.stage < Stage::Run {
            return None;
        }
        let releases = self.releases();
        if !self.needs_llvm() || releases.contains(&source) { Some(source) } else { releases.last().copied() }
    }

    pub(super) fn opt_level(&self) -> u8 {
        self.flags.opt_level
    }

    pub(super) fn link_step(&self) -> Option<Step> {
        self.link.split_first().map(|(linker, arguments)| Step::new(linker, arguments))
    }

    /// Whether `main` may come from somewhere else than the file.
    pub(super) fn links_more(&self) -> bool {
        !self.flags.link_arg.is_empty()
    }

    /// Whether the user has seen to it that programs for another machine can be linked and started.
    pub(super) fn may_cross(&self) -> bool {
        self.flags.linker.is_some() || self.driver.is_some()
    }

    /// Of all that decides what becomes of an output for a target, if anything is done with it.
    pub fn setup(&self, target: &Target) -> Option<Digest> {
        let llvm = self.llvm_for(target);
        if llvm.is_none() && self.driver.is_none() {
            return None;
        }
        let flags = format!("{} {} {} {}", env!("CARGO_PKG_VERSION"), self.stage, self.opt_level(), self.flags.timeout);
        let mut parts = vec![Digest::of([flags])];
        parts.extend(llvm.map(Installation::digest));
        parts.extend(self.driver.as_ref().map(|driver| driver.digest(target, llvm)));
        parts.extend(self.link.iter().map(Digest::of_word));
        Some(Digest::of(parts))
    }
}
