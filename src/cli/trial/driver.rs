//! The user's own command, which `--exec` puts in place of linking and running.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::str::FromStr;

use anyhow::Result;

use super::digest::Digest;
use super::installation::Installation;
use super::process::Finished;
use super::step::{self, MODULE, OBJECT, PROGRAM, Step};
use crate::{Error, Target};

/// The command as it was typed, split into words.
#[derive(Clone)]
pub struct Template(Vec<String>);

impl FromStr for Template {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words = shell_words::split(text).map_err(Error::usage)?;
        if words.is_empty() {
            return Err(Error::usage("the command is empty"));
        }
        let is_operator = |word: &&String| ["|", "||", "&&", ";", "<", ">", ">>", "2>&1"].contains(&word.as_str());
        if let Some(operator) = words.iter().filter(is_operator).find(|word| text.contains(&format!(" {word}"))) {
            return Err(Error::usage(format_args!(
                "no shell runs the command, so {operator} means nothing; use a script"
            )));
        }
        Ok(Self(words.into_iter().map(|word| if word == "{}" { "{file}".into() } else { word }).collect()))
    }
}

/// What has to be made of an output before the command can take it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    File,
    Object,
    Program,
}

pub struct Driver {
    words: Vec<OsString>,
    pub takes: Takes,
    pub needs_llvm: bool,
}

impl Driver {
    pub fn new(Template(words): &Template) -> Result<Self> {
        let mentions = |placeholder| words.iter().any(|word| word.contains(placeholder));
        let takes = match (mentions("{program}"), mentions("{object}")) {
            (true, _) => Takes::Program,
            (_, true) => Takes::Object,
            _ => Takes::File,
        };
        let program = if words[0].contains('{') { words[0].clone().into() } else { find_program("--exec", &words[0])? };
        let mut anchored = vec![program.into_os_string()];
        anchored.extend(words[1..].iter().map(|word| step::anchored(word.as_ref())));
        if takes == Takes::File && !mentions("{file}") {
            anchored.push("{file}".into());
        }
        Ok(Self { words: anchored, takes, needs_llvm: takes != Takes::File || mentions("{bin}") })
    }

    fn words_for(&self, target: &Target, llvm: Option<&Installation>) -> Vec<OsString> {
        let values = [
            ("{file}", MODULE.to_owned()),
            ("{object}", OBJECT.to_owned()),
            ("{program}", PROGRAM.to_owned()),
            ("{target}", target.to_string()),
            ("{release}", target.release().to_string()),
            ("{bin}", llvm.map(Installation::to_string).unwrap_or_default()),
        ];
        let mut words = Vec::new();
        for word in &self.words {
            let Some(text) = word.to_str().filter(|text| text.contains('{')) else {
                words.push(word.clone());
                continue;
            };
            let filled = values.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value));
            let is_in_scratch = [MODULE, OBJECT, PROGRAM].contains(&filled.as_str());
            words.push(match words.is_empty() {
                _ if is_in_scratch => filled.into(),
                // One that is missing for some release is that release's failure.
                true => find_program("--exec", &filled).map_or(filled.into(), OsString::from),
                false => step::anchored(filled.as_ref()),
            });
        }
        words
    }

    pub fn step(&self, target: &Target, llvm: Option<&Installation>) -> Step {
        let words = self.words_for(target, llvm);
        Step::new(&words[0], &words[1..])
    }

    pub fn digest(&self, target: &Target, llvm: Option<&Installation>) -> Digest {
        Digest::of(self.words_for(target, llvm).iter().map(Digest::of_word))
    }

    /// Whether it turned the file down, rather than ran it to some exit status. An emulator is given a whole program,
    /// so its status is the program's.
    pub fn has_rejected(&self, finished: &Finished) -> bool {
        let code = finished.ending.code();
        let has_complained = code == Some(1) || (code != Some(0) && !finished.stderr.is_empty());
        self.takes != Takes::Program && finished.stdout.is_empty() && has_complained
    }
}

/// The absolute path of a program that is on the `PATH`, or is named by a path.
pub fn find_program(flag: &str, name: impl AsRef<Path>) -> Result<PathBuf> {
    let name = name.as_ref();
    let missing = |_| Error::usage(format_args!("{flag}: found no program {} that can be run", name.display()));
    Ok(path::absolute(which::which(name).map_err(missing)?)?)
}
