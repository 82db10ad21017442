//! The grid as one page, which draws itself from the same JSON that a baseline holds.

use anyhow::Result;
use serde::Serialize;

use super::grid::Grid;

const PAGE: &str = include_str!("page.html");
const PLACEHOLDER: &str = "{{grid}}";

#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    grid: &'a Grid,
    has_failed: bool,
}

pub fn page(grid: &Grid, has_failed: bool) -> Result<String> {
    // Only `<` can end a script element early. In JSON it occurs only in strings, where it can be escaped.
    let json = serde_json::to_string(&Data { grid, has_failed })?.replace('<', "\\u003c");
    Ok(PAGE.replacen(PLACEHOLDER, &json, 1))
}
