//! `bcshift completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::SUCCESS;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(bcshift completions bash)
  bcshift completions zsh > ~/.zfunc/_bcshift
  bcshift completions fish > ~/.config/fish/completions/bcshift.fish")]
pub struct Arguments {
    /// The shell that will run the script
    shell: Shell,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        // The generator panics if it cannot write, as on a closed pipe, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Arguments::command(), "bcshift", &mut script);
        io::stdout().write_all(&script)?;
        Ok(SUCCESS)
    }
}
