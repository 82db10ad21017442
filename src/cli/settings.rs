//! The flags that say how to convert, shared by the commands that do.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::files::Guard;
use crate::target::compute_capability;
use crate::{Options, Pointers, Release, Target};

#[derive(clap::Args)]
pub struct Source {
    /// The release that assembly text was written for [default: the newest whose syntax fits it]
    #[arg(long, value_name = "RELEASE")]
    pub from: Option<Release>,
}

/// Those that hold whatever the target is.
#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    pub source: Source,
    /// Keep only the definitions of these symbols, and what they reach
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    keep: Vec<String>,
    /// Refuse rather than drop a hint or keep an intrinsic that the target lacks
    #[arg(long)]
    strict: bool,
    /// Refuse what these rules would drop, keep or rewrite; `bcshift explain` lists them
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    deny: Vec<String>,
    /// Accept the loss that these rules refuse by default, or make only on request
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    allow: Vec<String>,
}

impl Common {
    pub fn options(&self, target: Target, parallel: bool) -> anyhow::Result<Options> {
        let mut options = Options { from: self.source.from, strict: self.strict, parallel, ..Options::new(target) };
        options.deny.clone_from(&self.deny);
        options.allow.clone_from(&self.allow);
        options.keep_listed(self.keep.iter().map(String::as_str))?;
        Ok(options)
    }
}

#[derive(clap::Args)]
pub struct Settings {
    #[command(flatten)]
    pub common: Common,
    /// The kind of pointer to write; `uniform` is typed, with signatures that agree across modules
    #[arg(long, default_value_t, value_parser = PossibleValuesParser::new(Pointers::VARIANTS).try_map(|name| name.parse::<Pointers>()))]
    pointers: Pointers,
    /// Take pointee types from the functions, variables and structs of this module with typed pointers
    #[arg(long, value_name = "FILE")]
    types_from: Option<PathBuf>,
    /// For dxil or metallib, write this DirectX container or Metal library again with the new code in it
    #[arg(long, value_name = "FILE")]
    container_from: Option<PathBuf>,
    /// Write bare bitcode, without the wrapper of Darwin or Android
    #[arg(long)]
    no_wrapper: bool,
    /// For nvvm-VERSION, the architecture that libNVVM will compile for, such as compute_100
    #[arg(long, value_parser = compute_capability)]
    arch: Option<u32>,
}

impl Settings {
    /// A guard that protects the files that these settings name.
    pub fn guard(&self) -> Guard {
        let mut guard = Guard::default();
        self.types_from.iter().chain(&self.container_from).for_each(|path| guard.protect(path));
        guard
    }

    /// These flags again, for a command that is run in another folder.
    pub fn words(&self) -> std::io::Result<Vec<OsString>> {
        let Self { common, pointers, types_from, container_from, no_wrapper, arch } = self;
        let Common { source: Source { from }, keep, strict, deny, allow } = common;
        let values = [
            ("--from", from.map(|release| release.to_string().into())),
            ("--pointers", (*pointers != Pointers::Auto).then(|| pointers.to_string().into())),
            ("--types-from", types_from.as_ref().map(std::path::absolute).transpose()?.map(OsString::from)),
            ("--container-from", container_from.as_ref().map(std::path::absolute).transpose()?.map(OsString::from)),
            ("--arch", arch.map(|capability| format!("compute_{capability}").into())),
            ("--keep", (!keep.is_empty()).then(|| keep.join(",").into())),
            ("--deny", (!deny.is_empty()).then(|| deny.join(",").into())),
            ("--allow", (!allow.is_empty()).then(|| allow.join(",").into())),
        ];
        let with_values = values.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten();
        let switches = [("--no-wrapper", no_wrapper), ("--strict", strict)].into_iter().filter(|&(_, &is_on)| is_on);
        Ok(with_values.chain(switches.map(|(flag, _)| flag.into())).collect())
    }

    pub fn options(&self, target: Target, parallel: bool) -> anyhow::Result<Options> {
        let target = match self.arch {
            Some(capability) => target.with_compute_capability(capability)?,
            None => target,
        };
        let mut options = Options { pointers: self.pointers, ..self.common.options(target, parallel)? };
        options.validate()?;
        if let Some(path) = &self.types_from {
            let context = || format!("--types-from {}", path.display());
            options.take_types_from(&fs::read(path).with_context(context)?).with_context(context)?;
        }
        options.wrapper = !self.no_wrapper;
        if let Some(path) = &self.container_from {
            let context = || format!("--container-from {}", path.display());
            options.take_container_from(&fs::read(path).with_context(context)?).with_context(context)?;
        }
        Ok(options)
    }
}
