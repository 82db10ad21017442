//! The grid as one page, which draws itself from the same JSON that a baseline holds.

use anyhow::Result;

use super::grid::Grid;

const PAGE: &str = include_str!("page.html");
const PLACEHOLDER: &str = "{{grid}}";

pub fn page(grid: &Grid) -> Result<String> {
    // Only `<` can end a script element early. In JSON it occurs only in strings, where it can be escaped.
    let json = serde_json::to_string(grid)?.replace('<', "\\u003c");
    Ok(PAGE.replacen(PLACEHOLDER, &json, 1))
}
