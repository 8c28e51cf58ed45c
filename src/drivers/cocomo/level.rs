//! Rating words. A level runs from 0 (very low) to 5 (extra high) and may lie between two.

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
    let text = words::trim(text).to_lowercase();
    if let Some(percent) = text.strip_suffix('%') {
        let (level, shift) = percent.split_at(percent.rfind(['+', '-'])?);
        let shift: f64 = shift.replace(' ', "").parse().ok()?;
        return (shift.abs() < 100.0).then_some(named_level(level)? + shift / 100.0);
    }
    match (text.strip_suffix('+'), text.strip_suffix(['-', '−'])) {
        (Some(level), _) => Some(named_level(level)? + NUDGE),
        (_, Some(level)) => Some(named_level(level)? - NUDGE),
        _ => named_level(&text),
    }
}

/// One level, or the midpoint of two.
fn named_level(text: &str) -> Option<f64> {
    let separator = |c: char| words::is_space(c) || matches!(c, '_' | '-' | '–' | '/' | '.');
    let filler = |word: &&str| matches!(*word, "" | "between" | "and" | "to");
    let parts: Vec<&str> = text.split(separator).filter(|word| !filler(word)).collect();
    let whole = |parts: &[&str]| whole_level(&parts.concat());
    whole(&parts).or_else(|| {
        (1..parts.len().min(3))
            .find_map(|at| Some((whole(&parts[..at])? + whole(&parts[at..])?) / 2.0))
    })
}

fn whole_level(word: &str) -> Option<f64> {
    Some(match word {
        "vl" | "vlo" | "vlow" | "verylow" => 0.0,
        "l" | "lo" | "low" => 1.0,
        "n" | "nom" | "nominal" | "normal" | "medium" | "average" => 2.0,
        "h" | "hi" | "high" => 3.0,
        "vh" | "vhi" | "vhigh" | "veryhigh" => 4.0,
        "xh" | "eh" | "xhi" | "xhigh" | "extrahigh" => 5.0,
        _ => return None,
    })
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
