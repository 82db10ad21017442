//! `bcshift explain`.

use std::io::{self, Write};

use anyhow::Result;

use super::SUCCESS;
use crate::driver::{Rule, Treatment};
use crate::rules::{self, catalog};

const WIDTH: usize = 100;

/// Say what a rule does and why, or list the rules
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift explain freeze
  bcshift explain | grep 'unless allowed'")]
pub struct Arguments {
    /// The id that a finding shows in brackets
    id: Option<String>,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let mut out = io::stdout().lock();
        match self.id {
            Some(id) => describe(&mut out, rules::named(id.trim_matches(['[', ']']))?)?,
            None => list(&mut out)?,
        }
        Ok(SUCCESS)
    }
}

fn list(out: &mut impl Write) -> io::Result<()> {
    let mut all: Vec<_> = rules::all().collect();
    all.sort_by_key(|rule| rule.id);
    let width = all.iter().map(|rule| rule.id.len()).max().unwrap_or_default();
    for rule in all {
        writeln!(out, "{:<width$}  {:<22}  {}", rule.id, catalog::outcome(rule), rule.applies.construct)?;
    }
    Ok(())
}

fn describe(out: &mut impl Write, rule: &Rule) -> io::Result<()> {
    let outcome = match rule.treatment {
        Treatment::OnRequest(result) => format!("only with `--allow {}`: {result}", rule.id),
        Treatment::RefusedUnlessAllowed(result) => format!("refused; with `--allow {}`, {result}", rule.id),
        Treatment::Dropped | Treatment::Lost | Treatment::Kept => {
            format!("{}; `--deny {}` refuses it", catalog::outcome(rule), rule.id)
        }
        Treatment::Encoded => "re-encoded, which is not reported".into(),
        Treatment::Rewritten | Treatment::Refused => catalog::outcome(rule).into(),
    };
    let rows = [
        ("Construct", Some(rule.applies.construct.to_owned())),
        ("Releases", catalog::releases(rule)),
        ("Machines", catalog::machines(rule)),
        ("Kind", Some(<&str>::from(rule.kind).to_owned())),
        ("Outcome", Some(outcome)),
        ("Why", Some(rule.why.to_owned())),
        ("Source", Some(rule.evidence.to_owned())),
    ];
    writeln!(out, "{}\n", rule.id)?;
    for (label, text) in rows.into_iter().filter_map(|(label, text)| Some((format!("{label:<11}"), text?))) {
        let margin = " ".repeat(label.len());
        let layout = textwrap::Options::new(WIDTH).initial_indent(&label).subsequent_indent(&margin);
        writeln!(out, "{}", textwrap::fill(&text, layout))?;
    }
    if let Some(example) = catalog::example(rule) {
        writeln!(out, "\nExample: bcshift {}", example.arguments)?;
        for (title, text) in [("Before", example.before), ("After", example.after)] {
            if !text.is_empty() {
                writeln!(out, "\n{title}:\n{}", textwrap::indent(text, "    "))?;
            }
        }
    }
    Ok(())
}
