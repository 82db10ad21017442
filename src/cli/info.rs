//! `bcshift info`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::settings::Source;
use super::{FAILURE, SUCCESS, complain, files, printable};
use crate::{ContainerInfo, FunctionInfo, Info, ModuleInfo, Wrapper};

/// Show a file's producer, release, triple and contents
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bcshift info kernel.bc")]
pub struct Arguments {
    /// Bitcode, assembly text, archives, objects, Metal libraries or shaders; - is standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    version: u32,
    file: &'a str,
    #[serde(flatten)]
    info: &'a Info,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let (mut status, mut out) = (SUCCESS, io::stdout().lock());
        for path in &self.inputs {
            let name = files::name(path);
            match files::read(path)
                .and_then(|bytes| crate::info_from(&bytes, self.source.from).with_context(|| name.clone()))
            {
                Ok(info) if self.json => {
                    writeln!(out, "{}", serde_json::to_string(&Line { version: 1, file: &name, info: &info })?)?
                }
                Ok(info) => print(&mut out, &name, &info)?,
                Err(error) => {
                    complain(&error);
                    status = FAILURE;
                }
            }
        }
        Ok(status)
    }
}

fn print(out: &mut impl Write, name: &str, info: &Info) -> io::Result<()> {
    writeln!(out, "{}", printable(name))?;
    let mut rows: Vec<_> = info.wrapper.map(|wrapper| ("wrapper", describe(wrapper))).into_iter().collect();
    rows.extend(info.container.iter().flat_map(rows_of_container));
    for (module, number) in info.modules.iter().zip(1..) {
        rows.extend((info.modules.len() > 1).then(|| ("module", format!("{number} of {}", info.modules.len()))));
        if module.is_index {
            rows.push(("contents", "a ThinLTO index".into()));
        } else {
            rows.extend(rows_of(module));
        }
    }
    rows.iter()
        .filter(|(_, value)| !value.is_empty())
        .try_for_each(|(label, value)| writeln!(out, "  {label:<12}{}", printable(value)))
}

fn describe(wrapper: Wrapper) -> String {
    match wrapper {
        Wrapper::Darwin { cpu_type } => format!("Darwin, CPU type {cpu_type:#x}"),
        Wrapper::Android { header_version, target_api, compiler_version, optimization_level } => {
            let optional = |label: &str, number: Option<u32>| {
                number.map_or_else(String::new, |number| format!(", {label} {number}"))
            };
            let (compiler, level) =
                (optional("compiler version", compiler_version), optional("optimization level", optimization_level));
            format!("Android, API level {target_api}, header version {header_version}{compiler}{level}")
        }
    }
}

fn rows_of_container(container: &ContainerInfo) -> Vec<(&'static str, String)> {
    match container {
        ContainerInfo::Metallib { format, library_type, platform, oldest_os, functions } => {
            let oldest_os = oldest_os.as_ref().map(|version| format!(" {version} or later")).unwrap_or_default();
            let mut rows = vec![
                ("container", format!("Metal library, {library_type}, format {format}")),
                ("platform", platform.as_ref().map(|name| format!("{name}{oldest_os}")).unwrap_or_default()),
            ];
            rows.extend(functions.iter().map(|FunctionInfo { name, kind, air_version, language_version }| {
                ("function", format!("{name}: {kind}, AIR {air_version}, Metal {language_version}"))
            }));
            rows
        }
        ContainerInfo::Dxil { shader_model, is_signed, parts } => {
            let signature = if *is_signed { "signed" } else { "not signed" };
            vec![("container", format!("DirectX shader, {shader_model}, {signature}")), ("parts", parts.join(" "))]
        }
    }
}

fn rows_of(module: &ModuleInfo) -> [(&'static str, String); 9] {
    let ModuleInfo {
        oldest_release,
        newest_release,
        functions,
        declarations,
        variables,
        aliases,
        instructions,
        metadata_nodes,
        ..
    } = module;
    let extras = [
        (module.has_debug_info, "debug info"),
        (module.has_summary, "LTO summary"),
        (module.is_embedded, "native code"),
    ];
    [
        ("member", module.member.clone().unwrap_or_default()),
        match module.is_text {
            true => ("form", "assembly text".into()),
            false => ("producer", module.producer.clone().unwrap_or_else(|| "not named".into())),
        },
        match (oldest_release, newest_release) {
            (oldest, newest) if oldest == newest => ("release", format!("LLVM {newest}")),
            (oldest, newest) if module.is_text => ("release", format!("LLVM {oldest} to {newest}, read as {newest}")),
            (oldest, newest) => ("release", format!("LLVM {oldest} to {newest}")),
        },
        ("source", module.source_filename.clone()),
        ("triple", module.triple.clone()),
        ("datalayout", module.datalayout.clone()),
        ("pointers", if module.typed_pointers { "typed" } else { "opaque" }.into()),
        (
            "contents",
            format!(
                "{functions} functions, {declarations} declarations, {variables} variables, {aliases} aliases, \
                 {instructions} instructions, {metadata_nodes} metadata nodes"
            ),
        ),
        ("also", extras.iter().filter(|(has, _)| *has).map(|(_, what)| *what).collect::<Vec<_>>().join(", ")),
    ]
}
