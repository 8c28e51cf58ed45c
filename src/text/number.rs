//! Figures as people read them.

/// At most `places` decimals, with no trailing zeros: `19.133`, `6.4`, `2`.
pub fn decimal(value: f64, places: usize) -> String {
    let mut text = format!("{value:.places$}");
    if text.contains('.') {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
    if text == "-0" { "0".to_owned() } else { text }
}

/// Whole numbers from 10 up, and one decimal below, where rounding would hide too much.
pub fn rounded(value: f64) -> String {
    if value.abs() < 9.95 { decimal(value, 1) } else { value.round().to_string() }
}

/// [`rounded`], always with its sign: `+12`, `-0.4`, `+0`.
pub fn signed(value: f64) -> String {
    let text = rounded(value);
    if text.starts_with('-') { text } else { format!("+{text}") }
}

/// A count with its noun: `1 step`, `3 entities`, `2 branches`.
pub fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{count} {stem}ies"),
        _ if noun.ends_with("ch") => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_drop_noise() {
        assert_eq!(decimal(19.13333, 3), "19.133");
        assert_eq!(decimal(100.0, 2), "100");
        assert_eq!(rounded(1e20), "100000000000000000000");
        assert_eq!(decimal(-0.001, 1), "0");
        assert_eq!(
            [rounded(92.74), rounded(2.64), signed(-30.6), signed(0.0)],
            ["93", "2.6", "-31", "+0"]
        );
    }

    #[test]
    fn nouns_agree_with_their_count() {
        assert_eq!([counted(1, "entity"), counted(2, "entity")], ["1 entity", "2 entities"]);
        assert_eq!([counted(0, "day"), counted(2, "branch")], ["0 days", "2 branches"]);
    }
}
