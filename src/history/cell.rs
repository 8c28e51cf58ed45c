//! What one cell says.

use super::table::{Format, Table};
use super::{EffortUnit, Fault, Problem};
use crate::language::history::MISSING;
use crate::text::words;

pub fn is_missing(text: &str) -> bool {
    text.is_empty() || MISSING.split(' ').any(|word| word.eq_ignore_ascii_case(text))
}

pub fn opens_with_figure(text: &str) -> bool {
    text.trim_start_matches(['-', '+', '−', '.']).starts_with(|c| in_ascii(c).is_ascii_digit())
}

/// A Chinese keyboard types `１２．５`, and a word processor `−2`.
fn in_ascii(character: char) -> char {
    match character {
        '０'..='９' | '．' | '，' => {
            (character as u32 + '0' as u32 - '０' as u32) as u8 as char
        }
        '−' => '-',
        _ => character,
    }
}

/// A number written so that its point cannot be taken for a thousands mark.
pub fn unambiguous(number: f64) -> String {
    let text = number.to_string();
    if matches!(Figure::read(&text), Some(Figure::Either(..))) { text + "0" } else { text }
}

/// The sign that stands before decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Figure {
    /// With the decimal mark that its spelling proves, if any.
    Sure(f64, Option<Mark>),
    /// As in `1,200`: this value if its mark is the decimal one, and a thousand times it if not.
    Either(f64, Mark),
}

impl Figure {
    fn read(text: &str) -> Option<Self> {
        if !opens_with_figure(text) {
            return None;
        }
        let grouping = |c: char| words::is_space(c) || matches!(c, '\'' | '’');
        let text: String = text.chars().map(in_ascii).collect();
        let last = text
            .rfind(['.', ','])
            .map(|at| (at, if text[at..].starts_with('.') { Mark::Point } else { Mark::Comma }));
        let Some((at, mark)) = last else {
            return Some(Self::Sure(whole(&text, grouping)?.parse().ok()?, None));
        };
        let (before, sign, after) = (&text[..at], text[at..].chars().next()?, &text[at + 1..]);
        if before.contains(sign) {
            let other = if mark == Mark::Point { Mark::Comma } else { Mark::Point };
            return Some(Self::Sure(whole(&text, |c| c == sign)?.parse().ok()?, Some(other)));
        }
        let value =
            format!("{}.{after}", whole(before, |c| grouping(c) || matches!(c, '.' | ','))?)
                .parse()
                .ok()?;
        let digits = before.trim_start_matches(['-', '+']);
        let could_group = (1..=3).contains(&digits.len())
            && !digits.starts_with('0')
            && after.len() == 3
            && after.bytes().all(|byte| byte.is_ascii_digit());
        Some(if could_group { Self::Either(value, mark) } else { Self::Sure(value, Some(mark)) })
    }
}

/// A whole number without its thousands marks, if they stand where such marks do.
fn whole(text: &str, is_mark: impl Fn(char) -> bool) -> Option<String> {
    let groups: Vec<&str> = text.split(is_mark).collect();
    let well_placed = match groups.as_slice() {
        // India groups by two, but for the last three digits.
        [_, middle @ .., last] => {
            last.len() == 3 && middle.iter().all(|group| matches!(group.len(), 2 | 3))
        }
        _ => true,
    };
    well_placed.then(|| groups.concat())
}

/// Whether it could be decimals or thousands, as `2.000` could.
pub fn has_two_readings(text: &str) -> bool {
    matches!(Figure::read(without_unit(text)), Some(Figure::Either(..)))
}

/// The `120` of `120 h`.
fn without_unit(text: &str) -> &str {
    let figure = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let has_unit = opens_with_figure(text) && EffortUnit::named(&text[figure.len()..]).is_some();
    if has_unit { figure } else { text }
}

/// Hours as a timesheet writes them: `1240:30`.
fn clock_hours(text: &str) -> Option<f64> {
    let (hours, rest) = text.split_once(':')?;
    let minutes: u8 = rest.split(':').next()?.parse().ok().filter(|&minutes| minutes < 60)?;
    Some(f64::from(hours.parse::<u32>().ok()?) + f64::from(minutes) / 60.0)
}

/// Reads the numbers of one column.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub mark: Option<Mark>,
}

impl Numbers {
    /// Takes the decimal mark from the column's own cells, or else from the rest of the table.
    pub fn of(table: &Table, column: usize) -> Self {
        let cells = || table.records.iter().map(|record| record.get(column));
        if !cells().any(has_two_readings) {
            return Self { mark: None };
        }
        Self { mark: proven_mark(cells()).or_else(|| table.decimal_mark()) }
    }

    /// `None` for a cell that is no number.
    pub fn read(self, text: &str, line: usize) -> Result<Option<f64>, Problem> {
        let number = match (Figure::read(text), self.mark) {
            (None, _) => return Ok(None),
            (Some(Figure::Sure(number, _)), _) => number,
            (Some(Figure::Either(number, written)), Some(mark)) if written == mark => number,
            (Some(Figure::Either(number, _)), Some(_)) => (number * 1000.0).round(),
            (Some(Figure::Either(number, _)), None) => {
                return Err(Fault::TwoReadings { text: text.into(), number }.at(line));
            }
        };
        // Nothing about a project is this large, and sums of such figures would overflow.
        Ok((number.abs() < 1e15).then_some(number))
    }

    /// Reads `120`, `15 days`, `610:30` or `10w 2d 4h`, with the unit if the cell has one.
    pub fn effort(
        self,
        text: &str,
        line: usize,
    ) -> Result<Option<(f64, Option<EffortUnit>)>, Problem> {
        if let Some(hours) = clock_hours(without_unit(text)) {
            return Ok(Some((hours, Some(EffortUnit::Hours))));
        } else if let Some(number) = self.read(text, line)? {
            return Ok(Some((number, None)));
        }
        let (mut rest, mut parts) = (text, Vec::new());
        while !rest.is_empty() {
            let (figure, after) =
                rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
            let (unit, after) = after.split_at(after.find(char::is_numeric).unwrap_or(after.len()));
            // Alone, `30m` could be months. In `4h 30m` and `4h30` it is minutes.
            let unit = match (unit.trim(), parts.last()) {
                ("m", Some(_)) | ("", Some((_, EffortUnit::Hours))) => Some(EffortUnit::Minutes),
                _ => EffortUnit::named(unit),
            };
            let Some(part) = self.read(words::trim(figure), line)?.zip(unit) else {
                return Ok(None);
            };
            parts.push(part);
            rest = after;
        }
        if let [(number, unit)] = parts[..] {
            return Ok(Some((number, Some(unit))));
        }
        let hours = parts.iter().filter_map(|(number, unit)| Some(number * unit.hours()?));
        Ok(Some((hours.sum(), Some(EffortUnit::Hours))))
    }
}

/// The one decimal mark that these cells prove.
fn proven_mark<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Mark> {
    let mut marks = cells.filter_map(|text| match Figure::read(without_unit(text))? {
        Figure::Sure(_, mark) => mark,
        Figure::Either(..) => None,
    });
    let first = marks.next()?;
    marks.all(|mark| mark == first).then_some(first)
}

impl Table {
    /// The mark that its cells prove, or else the one that goes with its format.
    pub(super) fn decimal_mark(&self) -> Option<Mark> {
        let cells = self.records.iter().take(1000).flat_map(|record| record.texts());
        let by_format = matches!(self.format, Format::Delimited(b',') | Format::Arff);
        proven_mark(cells).or(by_format.then_some(Mark::Point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_each_country_writes_them() {
        let read = |text| Numbers { mark: None }.read(text, 1).unwrap();
        for text in [
            "1234.5",
            "1234,5",
            "1,234.5",
            "1.234,5",
            "1 234,5",
            "1\u{a0}234,5",
            "1'234.5",
            "1.2345E+03",
            "１，２３４．５",
        ] {
            assert_eq!(read(text), Some(1234.5), "{text}");
        }
        assert_eq!(
            (read("12,34,567"), read("0,125"), read("−2")),
            (Some(1234567.0), Some(0.125), Some(-2.0))
        );
        for text in ["01.02.2024", "1.2.3", "12 34", "3-5", "1e999", "inf", "1,5.2"] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn three_digits_after_a_mark_follow_the_column_or_are_refused() {
        let read = |mark| Numbers { mark }.read("1,200", 7);
        assert_eq!(
            (read(Some(Mark::Point)), read(Some(Mark::Comma))),
            (Ok(Some(1200.0)), Ok(Some(1.2)))
        );
        assert_eq!(
            read(None).unwrap_err().in_file("t"),
            "t:7: `1,200` could be 1.2 or 1200; write `1200`, or `1,2000` for decimals"
        );
    }
}
