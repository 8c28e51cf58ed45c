//! What a value means. `grammar/values.pest` gives its shape, and `language` its words.

mod error;
mod money;
#[cfg(test)]
mod tests;

pub use error::{Form, ValueError};
pub use money::{Money, money};

use super::{Budget, Rate, StatedSize};
use crate::drivers::Measure;
use crate::language::shape::{Parts, Rule};
use crate::language::{Language, is_value, strip_value};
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

impl Interval {
    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { low: change(self.low), high: change(self.high) }
    }

    fn single(self) -> Result<f64> {
        if self.low == self.high { Ok(self.low) } else { Err(ValueError::UnwantedRange) }
    }
}

type Result<T> = std::result::Result<T, ValueError>;

fn parse(shape: Rule, text: &str, form: Form) -> Result<Parts<'_>> {
    Parts::of(shape, text).ok_or(ValueError::Not(form))
}

/// The value of one `number` of the grammar.
fn value_of((written, number): (&str, Parts), language: &Language) -> Result<f64> {
    let thousands_mark = language.thousands_mark;
    if number.get(Rule::minus).is_some() {
        return Err(ValueError::Negative);
    }
    if number.get(Rule::last_mark).is_some_and(|mark| !mark.starts_with(thousands_mark)) {
        return Err(ValueError::DecimalOrThousands { written: written.to_owned(), thousands_mark });
    }
    let whole = number.get(Rule::whole).or(number.get(Rule::three_after_mark));
    let digits = |part: Option<&str>| words::key(part.unwrap_or_default());
    match format!("0{}.{}", digits(whole), digits(number.get(Rule::decimals))).parse() {
        Ok(value) if value > 0.0 && value < 1.0 / LARGEST => Err(ValueError::TooSmall),
        Ok(value) if value <= LARGEST => Ok(value),
        _ => Err(ValueError::TooLarge),
    }
}

/// The one number among `parts`, or the two ends of a range.
fn figures(parts: &Parts, language: &Language) -> Result<Interval> {
    let numbers = parts.each(Rule::number).map(|number| value_of(number, language));
    match numbers.collect::<Result<Vec<_>>>()?[..] {
        [only] => Ok(Interval { low: only, high: only }),
        [low, high] if 0.0 < low && low <= high => Ok(Interval { low, high }),
        _ => Err(ValueError::BadRange),
    }
}

fn figure(parts: &Parts, language: &Language) -> Result<f64> {
    figures(parts, language)?.single()
}

fn positive(number: f64) -> Result<f64> {
    if number > 0.0 { Ok(number) } else { Err(ValueError::Zero) }
}

/// A number with nothing after it.
pub fn number(text: &str, language: &Language) -> Result<f64> {
    figure(&parse(Rule::plain_number, text, Form::Number)?, language)
}

/// A number above 0, and perhaps its reason: `12 (counted in May)`.
pub fn explained_number(text: &str, language: &Language) -> Result<f64> {
    positive(figure(&parse(Rule::explained_number, text, Form::Number)?, language)?)
}

/// A cost driver's rating.
pub fn rating(text: &str, language: &Language) -> Option<f64> {
    figure(&Parts::of(Rule::rating, text)?, language).ok().filter(|&rating| rating <= 5.0)
}

pub fn count(text: &str) -> Result<u32> {
    let digits = parse(Rule::count, text, Form::Count)?.get(Rule::digits);
    digits.and_then(|digits| digits.parse().ok()).ok_or(ValueError::TooLarge)
}

/// A number of people.
pub fn team(text: &str, language: &Language) -> Result<f64> {
    positive(figure(&parse(Rule::team, text, Form::Team)?, language)?)
}

/// What follows a known word, and the hyphen or stop after it: `Std.`, `jours-homme`.
fn after<'a>(text: &'a str, english: &str) -> Option<&'a str> {
    strip_value(text, english).map(|rest| rest.trim_start_matches(['-', '.', ' ']))
}

/// The hours in the unit that `text` opens with, and the words after it.
fn effort_unit(text: &str) -> Option<(f64, &str)> {
    let units = [(1.0, "hours"), (HOURS_A_DAY, "days"), (HOURS_A_MONTH, "months")];
    let unit = |text| units.iter().find_map(|&(hours, name)| Some((hours, after(text, name)?)));
    let (hours, rest) = unit(text).or_else(|| unit(after(text, "staff")?))?;
    Some((hours, after(rest, "staff").unwrap_or(rest)))
}

/// The figures among `parts` in hours, where `unit` is the hours in the unit after them.
fn in_hours(parts: &Parts, unit: f64, form: Form, language: &Language) -> Result<Interval> {
    // What stands between a range's ends is the `h` of `30 h - 80 h`, or `to`, or `h to`.
    let up_to = parts.get(Rule::up_to);
    let between = up_to.or(parts.get(Rule::low_unit)).unwrap_or_default();
    let (low_unit, rest) = effort_unit(between).unwrap_or((unit, between));
    let is_known = if up_to.is_some() { is_value(rest, "to") } else { rest.is_empty() };
    if !is_known {
        return Err(ValueError::Not(form));
    }
    if low_unit != unit {
        return Err(ValueError::MixedUnits);
    }
    Ok(figures(parts, language)?.map(|figure| figure * unit))
}

/// An effort or a range of efforts, in hours.
pub fn efforts(text: &str, language: &Language) -> Result<Interval> {
    let parts = parse(Rule::efforts, text, Form::Effort)?;
    match parts.get(Rule::unit).and_then(effort_unit) {
        Some((unit, "")) => in_hours(&parts, unit, Form::Effort, language),
        _ => Err(ValueError::Not(Form::Effort)),
    }
}

/// One effort, in hours.
pub fn effort(text: &str, language: &Language) -> Result<f64> {
    efforts(text, language)?.single()
}

/// A percentage or a range of them, in percent.
fn percentages(text: &str, language: &Language) -> Result<Interval> {
    let parts = parse(Rule::percentages, text, Form::Percentage)?;
    match parts.get(Rule::up_to) {
        Some(word) if !is_value(word, "to") => Err(ValueError::Not(Form::Percentage)),
        _ => figures(&parts, language),
    }
}

/// One percentage: 15 for `15%`.
pub fn percentage(text: &str, language: &Language) -> Result<f64> {
    percentages(text, language)?.single()
}

/// A percentage or a range of them, as parts of 1.
pub fn fractions(text: &str, language: &Language) -> Result<Interval> {
    Ok(percentages(text, language)?.map(|percent| percent / 100.0))
}

/// A part of a whole, from 0 to 1.
pub fn share(text: &str, language: &Language) -> Result<f64> {
    let share = fractions(text, language)?.single()?;
    if share <= 1.0 { Ok(share) } else { Err(ValueError::Not(Form::Percentage)) }
}

pub fn budget(text: &str, language: &Language) -> Result<Budget> {
    match (effort(text, language), money(text, language)) {
        (Ok(hours), _) => positive(hours).map(Budget::Hours),
        (_, Ok(money)) if !money.currency.is_empty() => {
            positive(money.amount).map(|_| Budget::Money(money))
        }
        (Err(ValueError::Not(_)), Ok(_) | Err(ValueError::Not(_))) => {
            Err(ValueError::Not(Form::Budget))
        }
        (Err(ValueError::Not(_)), Err(error)) | (Err(error), _) => Err(error),
    }
}

fn measure(parts: &Parts) -> Option<Measure> {
    choose(parts.get(Rule::measure)?, &Measure::ALL.map(|it| (it, it.key()))).ok()
}

/// True for `per` or `for each adjusted`, and false for `per hundred`.
fn only_says_per(mut text: &str) -> bool {
    while let Some(rest) = after(text, "per").or_else(|| after(text, "in a rate")) {
        text = rest;
    }
    text.is_empty()
}

pub fn rate(text: &str, language: &Language) -> Result<Rate> {
    let parts = parse(Rule::rate, text, Form::Rate)?;
    let unit = parts.get(Rule::unit_per).and_then(effort_unit);
    let unit = unit.filter(|it| only_says_per(it.1) && parts.all(Rule::point).all(only_says_per));
    let ((unit, _), per) = unit.zip(measure(&parts)).ok_or(ValueError::Not(Form::Rate))?;
    let hours = in_hours(&parts, unit, Form::Rate, language)?;
    positive(hours.low).map(|_| Rate { hours, per })
}

pub fn size(text: &str, language: &Language) -> Result<StatedSize> {
    if let Ok(points) = choose(text, &[(5.0, "simple"), (10.0, "average"), (15.0, "complex")]) {
        return Ok(StatedSize { points, measure: Measure::Ucp });
    }
    let parts = parse(Rule::points, text, Form::Size)?;
    let measure = measure(&parts).ok_or(ValueError::Not(Form::Size))?;
    Ok(StatedSize { points: figure(&parts, language)?, measure })
}

/// The choice whose word was written, in any language. Each is given by its English word.
pub fn choose<T: Copy>(written: &str, choices: &[(T, &'static str)]) -> Result<T> {
    let found = choices.iter().find(|(_, english)| is_value(written, english));
    let all = || ValueError::NotOneOf(choices.iter().map(|choice| choice.1).collect());
    found.map(|choice| choice.0).ok_or_else(all)
}
