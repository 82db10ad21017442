//! The flags that say how to convert, shared by the commands that do.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use crate::{Options, Pointers, Target};

#[derive(clap::Args)]
pub struct Settings {
    /// The kind of pointer to write, for LLVM 15 and 16, which have both
    #[arg(long, default_value_t, value_parser = PossibleValuesParser::new(Pointers::VARIANTS).try_map(|name| name.parse::<Pointers>()))]
    pointers: Pointers,
    /// Refuse rather than drop a hint or keep an intrinsic that the target lacks
    #[arg(long)]
    strict: bool,
}

impl Settings {
    pub fn options(&self, target: Target, parallel: bool) -> anyhow::Result<Options> {
        let options = Options { pointers: self.pointers, strict: self.strict, parallel, ..Options::new(target) };
        options.validate()?;
        Ok(options)
    }
}
