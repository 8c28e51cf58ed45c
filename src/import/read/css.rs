//! The little of CSS that changes what a page says.

use rustc_hash::FxHashMap;

use super::elements::Style;
use super::look::{Font, Presence, Script};

/// The declarations of each class. Word and Google Docs strike text out through classes.
#[derive(Default)]
pub struct Classes(FxHashMap<String, String>);

impl Classes {
    /// Reads rules for `.name` and `p.name`. Those inside `@media print { }` do not apply.
    pub fn read(&mut self, sheet: &str) {
        // They are read again for each element of the class.
        const LONGEST: usize = 2000;
        let mut depth = 0;
        for rule in sheet.split_inclusive('}') {
            let opened = rule.matches('{').count();
            if let (0, 1, Some((selectors, declarations))) = (depth, opened, rule.split_once('{')) {
                let selectors = selectors.rsplit(['/', ';']).next().unwrap_or(selectors);
                for selector in selectors.trim().trim_start_matches("<!--").split(',') {
                    let all = self.0.entry(selector.trim().to_owned()).or_default();
                    if all.len() + declarations.len() <= LONGEST {
                        all.extend([declarations.trim_end_matches('}'), ";"]);
                    }
                }
            }
            depth = (depth + opened).saturating_sub(1);
        }
    }

    /// The declarations for an element with these classes.
    pub fn of(&self, element: &str, classes: &str) -> String {
        let selectors = |class| [format!(".{class}"), format!("{element}.{class}")];
        let all = classes.split_whitespace().flat_map(selectors);
        all.filter_map(|selector| self.0.get(&selector).map(String::as_str)).collect()
    }
}

/// Applies declarations to the style that an element has from those around it.
pub fn apply(declarations: &str, style: &mut Style) {
    let (outer, mut is_struck, mut is_hidden) = (*style, false, false);
    let declarations = declarations.to_ascii_lowercase().replace("!important", "");
    for (property, value) in declarations.split(';').filter_map(|it| it.split_once(':')) {
        let look = &mut style.look;
        match (property.trim(), value.trim()) {
            ("display", value) => is_hidden = value == "none",
            ("visibility", "hidden" | "collapse") | ("mso-hide", "all") => is_hidden = true,
            ("text-decoration" | "text-decoration-line", value) => {
                is_struck = value.contains("line-through");
            }
            ("font-weight", value) => {
                look.bold = matches!(value, "bold" | "bolder" | "600" | "700" | "800" | "900");
            }
            ("vertical-align", "super") => look.script = Script::Raised,
            ("vertical-align", "sub") => look.script = Script::Lowered,
            ("font-family", value) => look.font = Font::named(value),
            ("font", _) => look.font = Font::Letters,
            ("margin-left", value) => style.indent = outer.indent + columns(value),
            ("list-style" | "list-style-type", value) => {
                let known = NUMERALS.iter().find(|(_, name)| value.contains(name));
                style.numerals = known.map_or(style.numerals, |(_, name)| name);
            }
            _ => {}
        }
    }
    if is_hidden || is_struck {
        style.leave_out(if is_hidden { Presence::Hidden } else { Presence::Struck });
    }
}

/// The `type` of a list, and its name in CSS.
pub const NUMERALS: [(&str, &str); 7] = [
    ("a", "lower-alpha"),
    ("A", "upper-alpha"),
    ("a", "lower-latin"),
    ("A", "upper-latin"),
    ("i", "lower-roman"),
    ("I", "upper-roman"),
    ("1", "decimal"),
];

/// Half an inch has four columns.
fn columns(length: &str) -> u32 {
    let (number, unit) = length.split_at(length.find(char::is_alphabetic).unwrap_or(0));
    let units = [("in", 8.0), ("cm", 3.15), ("pt", 0.111), ("px", 0.083), ("em", 1.33)];
    let columns = units.iter().find(|(name, _)| unit.starts_with(name)).map_or(0.0, |unit| unit.1);
    (number.parse().unwrap_or(0.0) * columns + 0.5_f64).clamp(0.0, 200.0) as u32
}
