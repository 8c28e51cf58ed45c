//! Rating words. A level runs from 0 (very low) to 5 (extra high) and may lie between two.

use crate::language::shape::{Parts, Rule};
use crate::language::{LANGUAGES, is_value};
use crate::text::words;

pub const LEVELS: [&str; 6] = ["very low", "low", "nominal", "high", "very high", "extra high"];
pub const NOMINAL: f64 = 2.0;

/// How far `high+` lies above `high`.
const NUDGE: f64 = 0.25;

/// Whether `text` is a rating in words, as opposed to a number or anything else.
pub fn is_rating_word(text: &str) -> bool {
    parse_level(text).is_some()
}

/// Reads `vl`, `Very_Low`, `nominal-high`, `between low and nominal`, `high+` or `high+75%`.
pub fn parse_level(text: &str) -> Option<f64> {
    let parts = Parts::of(Rule::level, text)?;
    let level = named_level(parts.all(Rule::level_word).collect())?;
    let shift = parse_multiplier(&parts).map_or(NUDGE, |percent| percent / 100.0);
    match (parts.get(Rule::plus), parts.get(Rule::minus)) {
        (None, None) => Some(level),
        _ if shift >= 1.0 => None,
        (Some(_), _) => Some(level + shift),
        (None, Some(_)) => Some(level - shift),
    }
}

pub(super) fn parse_multiplier(parts: &Parts) -> Option<f64> {
    parts.get(Rule::multiplier)?.replace(',', ".").parse().ok()
}

/// One level, or the midpoint of two.
fn named_level(mut parts: Vec<&str>) -> Option<f64> {
    let last = parts.pop()?;
    parts.retain(|word| !is_value(word, "between") && !is_value(word, "to"));
    parts.push(last);
    // No level has more than two words, so the second starts at the second or the third.
    let midpoint = |at| Some((whole_level(&parts[..at])? + whole_level(&parts[at..])?) / 2.0);
    whole_level(&parts).or_else(|| (1..parts.len().min(3)).find_map(midpoint))
}

fn whole_level(parts: &[&str]) -> Option<f64> {
    let key = words::key(&parts.concat());
    let is_it = |names: &&[&str]| names.iter().any(|name| words::has_key(name, &key));
    LANGUAGES.iter().find_map(|it| it.levels.iter().position(is_it)).map(|level| level as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_read_as_people_write_them() {
        let written = [
            ("vl", 0.0),
            ("Very_Low", 0.0),
            ("very-low", 0.0),
            (" Nominal ", 2.0),
            ("EXTRA HIGH", 5.0),
            ("nominal-high", 2.5),
            ("very low-low", 0.5),
            ("between high and very high", 3.5),
            ("h/vh", 3.5),
            ("high+", 3.25),
            ("high-", 2.75),
            ("high + 75%", 3.75),
            ("high (lives depend on it)", 3.0),
            ("sehr hoch", 4.0),
            ("entre bajo y nominal", 1.5),
            ("很高", 4.0),
        ];
        for (text, level) in written {
            assert_eq!(parse_level(text), Some(level), "{text}");
        }
    }

    #[test]
    fn other_text_is_no_level() {
        for text in ["", "very", "1.15", "high 2", "high?", "low low low", "+", "high+nan%"] {
            assert!(!is_rating_word(text), "{text}");
        }
    }
}
