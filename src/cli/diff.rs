//! `bcshift diff`.

#[derive(clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self, _parallel: bool) -> anyhow::Result<u8> {
        anyhow::bail!("`diff` is not built yet")
    }
}
