//! `bcshift dis`.

#[derive(clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self, _parallel: bool) -> anyhow::Result<u8> {
        anyhow::bail!("`dis` is not built yet")
    }
}
