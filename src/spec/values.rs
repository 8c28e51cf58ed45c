//! Numbers, efforts and money as people write them. An error says what to write instead.

use crate::language::{Language, strip_value};
use crate::text::words;

pub const HOURS_A_DAY: f64 = 8.0;
pub const HOURS_A_MONTH: f64 = 152.0;

/// Far above any real budget, and low enough that no product of such numbers overflows.
const LARGEST: f64 = 1e12;

/// A single figure has `low == high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Money {
    pub amount: f64,
    /// Empty when none was written.
    pub currency: String,
}

/// The number that `text` opens with, and what follows it.
pub fn leading_number<'a>(text: &'a str, language: &Language) -> Result<(f64, &'a str), String> {
    if text.starts_with(['-', '−']) {
        return Err("it cannot be negative".to_owned());
    }
    let mut end = 0;
    for (at, character) in text.char_indices() {
        let digits_after =
            text[at + character.len_utf8()..].bytes().take_while(u8::is_ascii_digit).count();
        let groups = matches!(character, ' ' | '\'' | '’') && at > 0 && digits_after == 3;
        if !(character.is_ascii_digit()
            || groups
            || matches!(character, '.' | ',') && digits_after > 0)
        {
            break;
        }
        end = at + character.len_utf8();
    }
    Ok((digits(&text[..end], language)?, words::trim(&text[end..])))
}

/// Whether the last mark could group thousands: `1,200`, but not `0.125`, `1.25` or `1,200.125`.
fn may_end_in_thousands(whole: &str, last_mark: char, last: &str) -> bool {
    let other_mark = if last_mark == '.' { ',' } else { '.' };
    last.len() == 3 && !matches!(whole, "" | "0") && !whole.contains(other_mark)
}

fn digits(written: &str, language: &Language) -> Result<f64, String> {
    let mark = language.thousands_mark;
    let compact = written.replace([' ', '\'', '’'], "");
    let last_mark = compact.chars().rfind(|c| matches!(c, '.' | ',')).unwrap_or(mark);
    let (whole, fraction) = match compact.rsplit_once(last_mark) {
        Some((whole, last)) if !may_end_in_thousands(whole, last_mark, last) => (whole, last),
        Some(_) if last_mark != mark => {
            return Err(format!(
                "`{written}` could be a decimal or thousands; here `{mark}` marks thousands, so write `{}` or fewer decimals",
                compact.replace(['.', ','], "")
            ));
        }
        _ => (compact.as_str(), ""),
    };
    let well_grouped = whole.split(['.', ',']).skip(1).all(|group| group.len() == 3);
    match format!("{}.{fraction}", whole.replace(['.', ','], "")).parse::<f64>() {
        Ok(value) if value > 0.0 && value < 1.0 / LARGEST => {
            Err("that number is too small".to_owned())
        }
        Ok(value) if well_grouped && value <= LARGEST => Ok(value),
        Ok(_) if well_grouped => Err("that number is too large".to_owned()),
        _ => Err("write a number such as `12` or `1.5`".to_owned()),
    }
}

/// A number with nothing after it.
pub fn number(text: &str, language: &Language) -> Result<f64, String> {
    match leading_number(text, language)? {
        (value, "") => Ok(value),
        (_, rest) => Err(format!("write only the number, without `{rest}`")),
    }
}

/// `40`, `30-80` or `30 to 80`, and what follows.
pub fn leading_interval<'a>(
    text: &'a str,
    language: &Language,
) -> Result<(Interval, &'a str), String> {
    let (low, rest) = leading_number(text, language)?;
    // The unit may be written on both ends: `30 h - 80 h`.
    let after_unit = effort_unit(rest)
        .map(|(_, after)| after)
        .or(rest.strip_prefix('%'))
        .unwrap_or(rest)
        .trim_start();
    let upper = after_unit.strip_prefix(['-', '–', '—']).or_else(|| strip_value(after_unit, "to"));
    let Some(upper) = upper else { return Ok((Interval { low, high: low }, rest)) };
    let (high, unit) = leading_number(upper.trim_start(), language)?;
    let hours = |text| effort_unit(text).map(|(hours, _)| hours);
    if hours(rest).is_some_and(|first| Some(first) != hours(unit)) {
        return Err("write both ends of a range in one unit".to_owned());
    }
    if low <= 0.0 || low > high {
        return Err("a range runs from a low figure above 0 to a higher one".to_owned());
    }
    Ok((Interval { low, high }, unit))
}

/// The hours in the unit that `text` opens with, and what follows it.
pub fn effort_unit(text: &str) -> Option<(f64, &str)> {
    let units = [(1.0, "hours"), (HOURS_A_DAY, "days"), (HOURS_A_MONTH, "months")];
    let text = words::strip_phrase(text, &["person ", "man ", "staff "]).unwrap_or(text);
    units.iter().find_map(|&(hours, name)| Some((hours, strip_value(text, name)?)))
}

/// An effort or a range of efforts, in hours.
pub fn efforts(text: &str, language: &Language) -> Result<Interval, String> {
    let (Interval { low, high }, unit) = leading_interval(text, language)?;
    match effort_unit(unit) {
        Some((hours, "")) => Ok(Interval { low: low * hours, high: high * hours }),
        _ => Err("write a number and its unit: `40 h`, `5 days` or `2 months`".to_owned()),
    }
}

/// One effort, in hours.
pub fn effort(text: &str, language: &Language) -> Result<f64, String> {
    let hours = efforts(text, language)?;
    if hours.low == hours.high {
        Ok(hours.low)
    } else {
        Err("write one figure, not a range".to_owned())
    }
}

/// `95 EUR`, `EUR 95`, `€95` or `95 €/h`.
pub fn money(text: &str, language: &Language) -> Result<Money, String> {
    let start = text.find(|c: char| c.is_ascii_digit() || c == '-').unwrap_or(0);
    let (amount, rest) = leading_number(&text[start..], language)?;
    let rest = rest.to_lowercase();
    let per_hour = ["per hour", "per h", "an hour", "/ hour", "/hour", "/ h", "/hr", "/h"];
    let after = per_hour.iter().find_map(|ending| rest.strip_suffix(ending)).unwrap_or(&rest);
    let currency = [text[..start].trim(), after.trim()].concat().to_uppercase();
    let currency = match currency.as_str() {
        "€" | "EURO" | "EUROS" => "EUR".to_owned(),
        "£" => "GBP".to_owned(),
        _ => currency,
    };
    let is_code = currency.len() == 3 && currency.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_sign =
        currency.chars().count() <= 3 && currency.ends_with(|c: char| c == '$' || !c.is_ascii());
    if (is_code || is_sign || currency.is_empty()) && effort_unit(&currency).is_none() {
        Ok(Money { amount, currency })
    } else {
        Err("write an amount and its currency, such as `95 EUR`".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::ENGLISH;

    #[test]
    fn both_decimal_marks_work_and_thousands_follow_the_language() {
        for (text, value) in [
            ("1.5", 1.5),
            ("1,5", 1.5),
            ("1,200", 1200.0),
            ("1 200", 1200.0),
            ("1,200.125", 1200.125),
            ("0.125", 0.125),
            (".5", 0.5),
            ("1,200,000", 1.2e6),
        ] {
            assert_eq!(number(text, ENGLISH), Ok(value), "{text}");
        }
        assert!(number("1.200", ENGLISH).unwrap_err().contains("decimal or thousands"));
        for text in
            ["-1", "inf", "NaN", "1e999", "1.2.3", "", "9999999999999999", "0.00000000000001"]
        {
            assert!(number(text, ENGLISH).is_err(), "{text}");
        }
    }

    #[test]
    fn efforts_come_in_hours_days_and_months() {
        for (text, low, high) in [
            ("42h", 42.0, 42.0),
            ("2 Days", 16.0, 16.0),
            ("1 person-month", 152.0, 152.0),
            ("30–80 h", 30.0, 80.0),
            ("30 h to 80 h", 30.0, 80.0),
        ] {
            assert_eq!(efforts(text, ENGLISH), Ok(Interval { low, high }), "{text}");
        }
        for text in ["42", "80-30 h", "2 days - 80 h", "3 weeks"] {
            assert!(efforts(text, ENGLISH).is_err(), "{text}");
        }
    }

    #[test]
    fn a_currency_may_stand_on_either_side() {
        for text in ["95 EUR", "eur 95", "€95", "95 €/h", "95 EUR per hour"] {
            assert_eq!(
                money(text, ENGLISH),
                Ok(Money { amount: 95.0, currency: "EUR".into() }),
                "{text}"
            );
        }
        assert!(money("80k EUR", ENGLISH).is_err() && money("3 weeks", ENGLISH).is_err());
    }
}
