//! Compiles versions/tables/*.toml into the statics of `version::tables`.
//!
//! ```toml
//! [library-functions]          # pub static LIBRARY_FUNCTIONS: &[LibraryFunction]
//! doc = "What the table is."
//! row = "LibraryFunction"
//! columns = ["intrinsic: intrinsic", "since: optional release", "names: list of text"]
//! rows = [["llvm.sin", "3.0", ["sin", "sinf"]], { intrinsic = "llvm.cos" }]
//!
//! [hints]                      # pub static HINTS: &[Intrinsic]
//! doc = "A table of one column needs no type for its rows."
//! type = "intrinsic"
//! values = ["llvm.assume"]
//! ```
//!
//! The types are `text`, `number`, `flag`, `release`, `intrinsic`, `arch`, `feature` and `attribute`, and `optional` or
//! `list of` one. `member of Holder` is a variant of the enum `version::Holder`. A row may leave out a flag, an optional value or a list. Tables with the same columns may
//! share a `row`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use toml::Value;

use crate::arch::Arch;
use crate::intrinsics::Intrinsics;
use crate::source::Release;
use crate::{Result, files_in, joined, variant_name};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    doc: String,
    row: Option<String>,
    #[serde(default)]
    columns: Vec<String>,
    #[serde(rename = "type")]
    value_type: Option<String>,
    #[serde(alias = "values")]
    rows: Vec<Value>,
}

struct Column<'a> {
    name: &'a str,
    ty: &'a str,
}

impl Column<'_> {
    fn field(&self) -> String {
        self.name.replace('-', "_")
    }
}

/// What the cells of a table may name.
struct Names<'a> {
    releases: &'a [Release],
    intrinsics: &'a Intrinsics,
}

pub fn generate(folder: &Path, releases: &[Release], intrinsics: &Intrinsics) -> Result<String> {
    let names = Names { releases, intrinsics };
    let mut out = String::new();
    let mut row_types = BTreeSet::new();
    for path in files_in(folder, "toml")? {
        let tables: BTreeMap<String, Table> =
            toml::from_str(&fs::read_to_string(&path)?).map_err(|error| format!("{}: {error}", path.display()))?;
        for (name, table) in &tables {
            let declares_row = table.row.clone().is_some_and(|row| row_types.insert(row));
            out += &names
                .table(name, table, declares_row)
                .map_err(|error| format!("{}: {name}: {error}", path.display()))?;
        }
    }
    Ok(out)
}

fn rust_type(ty: &str) -> Result<String> {
    Ok(match ty.split_once(' ') {
        Some(("optional", inner)) => format!("Option<{}>", rust_type(inner)?),
        Some(("member", name)) => format!("super::{}", name.trim_start_matches("of ")),
        Some(("list", inner)) => format!("&'static [{}]", rust_type(inner.trim_start_matches("of "))?),
        _ => match ty {
            "text" => "&'static str".into(),
            "number" => "u64".into(),
            "flag" => "bool".into(),
            "attribute" => "super::Attr".into(),
            "release" | "intrinsic" | "arch" | "feature" => format!("super::{}", variant_name(ty)),
            _ => return Err(format!("{ty:?} is no type of a column").into()),
        },
    })
}

impl Names<'_> {
    fn table(&self, name: &str, table: &Table, declares_row: bool) -> Result<String> {
        let mut out = String::new();
        let mut rows = Vec::new();
        let row_type = match (&table.row, &table.value_type) {
            (Some(row_type), None) => {
                let mut columns = Vec::new();
                let mut fields = String::new();
                for column in &table.columns {
                    let (name, ty) = column.split_once(": ").ok_or_else(|| format!("{column:?} has no type"))?;
                    let column = Column { name, ty };
                    writeln!(fields, "pub {}: {},", column.field(), rust_type(ty)?)?;
                    columns.push(column);
                }
                if declares_row {
                    writeln!(out, "pub struct {row_type} {{\n{fields}}}")?;
                }
                for row in &table.rows {
                    let fields = self.fields(&columns, row).map_err(|error| format!("{error}, in {row}"))?;
                    rows.push(format!("{row_type} {{ {fields} }}"));
                }
                row_type.clone()
            }
            (None, Some(ty)) => {
                for value in &table.rows {
                    rows.push(self.cell(ty, Some(value))?);
                }
                rust_type(ty)?.replace("'static ", "")
            }
            _ => return Err("a table needs either `row` and `columns`, or `type`".into()),
        };
        writeln!(out, "#[doc = {:?}]", table.doc)?;
        writeln!(
            out,
            "pub static {}: &[{row_type}] = &[{}];",
            name.replace('-', "_").to_uppercase(),
            rows.join(",\n")
        )?;
        Ok(out)
    }

    fn fields(&self, columns: &[Column], row: &Value) -> Result<String> {
        let fits = match row {
            Value::Array(cells) => cells.len() <= columns.len(),
            Value::Table(cells) => cells.keys().all(|key| columns.iter().any(|column| column.name == key)),
            _ => false,
        };
        if !fits {
            return Err("a cell has no column".into());
        }
        let mut fields = Vec::new();
        for (position, column) in columns.iter().enumerate() {
            let cell = row.get(position).or_else(|| row.get(column.name));
            let value = self.cell(column.ty, cell).map_err(|error| format!("{}: {error}", column.name))?;
            fields.push(format!("{}: {value}", column.field()));
        }
        Ok(fields.join(", "))
    }

    /// A cell as a Rust expression. The compiler finds a misspelt feature or attribute.
    fn cell(&self, ty: &str, cell: Option<&Value>) -> Result<String> {
        if let Some(inner) = ty.strip_prefix("optional ") {
            return Ok(if cell.is_some() { format!("Some({})", self.cell(inner, cell)?) } else { "None".into() });
        }
        Ok(match (ty.strip_prefix("list of "), ty, cell) {
            (Some(_), _, None) => "&[]".into(),
            (Some(inner), _, Some(Value::Array(items))) => {
                let items = items.iter().map(|item| self.cell(inner, Some(item))).collect::<Result<Vec<_>>>()?;
                format!("&[{}]", joined(items, String::from))
            }
            (_, _, Some(Value::String(name))) if ty.starts_with("member of ") => {
                format!("{}::{}", rust_type(ty)?, variant_name(name))
            }
            (_, "flag", None) => "false".into(),
            (_, "flag", Some(Value::Boolean(flag))) => flag.to_string(),
            (_, "number", Some(Value::Integer(number))) => number.to_string(),
            (_, "text", Some(Value::String(text))) => format!("{text:?}"),
            (_, "release", Some(Value::String(name))) => {
                let position = self.releases.iter().position(|release| release.name == *name);
                format!("super::Release({})", position.ok_or_else(|| format!("there is no release {name}"))?)
            }
            (_, "intrinsic", Some(Value::String(name))) => format!("super::{}", self.intrinsics.expression(name)?),
            (_, "arch", Some(Value::String(name))) => match Arch::parse(name.as_bytes()) {
                Arch::Unknown => return Err(format!("there is no architecture {name}").into()),
                arch => format!("super::Arch::{arch:?}"),
            },
            (_, "feature", Some(Value::String(name))) => format!("super::Feature::{name}"),
            (_, "attribute", Some(Value::String(name))) => format!("super::Attr::{}", variant_name(name)),
            _ => return Err(format!("expected a value of type `{ty}`").into()),
        })
    }
}
