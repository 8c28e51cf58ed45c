//! The `Project:` block.

use super::ProblemKind;
use super::reader::{Field, Reader, choose};
use super::values::{self, Interval, Money};
use crate::drivers::{DRIVERS, DriverId, Ratings, cocomo};
use crate::language::{BlockKind, ENGLISH, LANGUAGES, Label, Language};
use crate::syntax::{Node, Tree};
use crate::text::{Severity, Span, closest, words};

/// A value, and where in its block it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stated<T> {
    pub value: T,
    pub span: Span,
}

/// The size that hours follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Basis {
    #[default]
    Both,
    Usp,
    Ucp,
}

/// What one transaction is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counting {
    #[default]
    RoundTrips,
    Steps,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Budget {
    Hours(f64),
    Money(Money),
}

/// Hours for one adjusted point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    pub hours: Interval,
    /// `Usp` or `Ucp`.
    pub per: Basis,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub name: String,
    /// Other names for the system.
    pub system: Vec<String>,
    pub budget: Option<Stated<Budget>>,
    pub hourly_cost: Option<Money>,
    pub team: Option<f64>,
    pub ratings: Ratings,
    pub cocomo: cocomo::Ratings,
    pub lines_per_point: Option<f64>,
    pub kloc: Option<f64>,
    pub size_basis: Option<Stated<Basis>>,
    pub counting: Option<Counting>,
    pub rate: Option<Rate>,
    pub history: Option<Stated<String>>,
    pub effort_column: Option<Stated<String>>,
    pub size_column: Option<Stated<String>>,
    /// Each column's name, and this project's value for it.
    pub attributes: Vec<(Stated<String>, Stated<String>)>,
    pub model: Option<Stated<String>>,
    /// Each rule's name and its severity, which is `None` for `off`.
    pub rules: Vec<(Stated<String>, Option<Severity>)>,
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Self::Both => "both",
            Self::Usp => "usp",
            Self::Ucp => "ucp",
        }
    }
}

impl Counting {
    pub fn name(self) -> &'static str {
        match self {
            Self::RoundTrips => "round trips",
            Self::Steps => "steps",
        }
    }
}

impl Settings {
    /// A stated rate sets it.
    pub fn basis(&self) -> Basis {
        self.rate
            .map(|rate| rate.per)
            .or(self.size_basis.map(|basis| basis.value))
            .unwrap_or_default()
    }

    /// A budget in money needs an hourly cost in the same currency.
    pub fn budget_hours(&self) -> Option<f64> {
        match &self.budget.as_ref()?.value {
            Budget::Hours(hours) => Some(*hours),
            Budget::Money(money) => {
                let cost = self.hourly_cost.as_ref().filter(|cost| cost.amount > 0.0)?;
                (cost.currency.is_empty() || cost.currency == money.currency)
                    .then(|| money.amount / cost.amount)
            }
        }
    }

    /// The language that a `Project:` block asks for. It decides how the block itself is read,
    /// so the setting is looked for under each language's label.
    pub fn language_of(text: &str) -> &'static Language {
        let stated_in = |language: &&'static Language| {
            let tree = Tree::parse(text, language);
            let reader = Reader::new(&tree, language);
            let field = reader.fields().find(|field| field.label == Label::Language)?;
            Language::named(tree.slice(reader.value(field)?))
        };
        let is_mentioned = |language: &&&Language| {
            let mut labels =
                text.split(['\n', '\r']).filter_map(|line| line.split_once([':', '：']));
            labels.any(|(label, _)| {
                language.label(label, BlockKind::Project) == Some(Label::Language)
            })
        };
        LANGUAGES.iter().filter(is_mentioned).find_map(stated_in).unwrap_or(ENGLISH)
    }
}

pub(super) fn read(reader: &mut Reader) -> Settings {
    let mut settings = Settings {
        name: words::one_line(reader.tree.slice(reader.tree.title)),
        ..Settings::default()
    };
    let language = reader.language;
    let mut stated_language = None;
    let text =
        |text: &str, span| Ok(Stated { value: text.trim_matches(['"', '`']).to_owned(), span });
    for field in reader.fields() {
        match field.label {
            Label::System => settings.system.extend(
                reader.list(field).iter().map(|&name| words::one_line(reader.tree.slice(name))),
            ),
            Label::Language => {
                reader.set(&mut stated_language, field, |text, _| language_named(text))
            }
            Label::Budget => reader.set(&mut settings.budget, field, |text, span| {
                Ok(Stated { value: budget(text, language)?, span })
            }),
            Label::HourlyCost => reader
                .set(&mut settings.hourly_cost, field, |text, _| values::money(text, language)),
            Label::Team => reader.set(&mut settings.team, field, |text, _| team(text, language)),
            Label::SizeBasis => reader.set(&mut settings.size_basis, field, |text, span| {
                let bases =
                    [(Basis::Both, &["both"][..]), (Basis::Usp, &["usp"]), (Basis::Ucp, &["ucp"])];
                Ok(Stated { value: choose(text, &bases)?, span })
            }),
            Label::CountTransactionsAs => reader.set(&mut settings.counting, field, |text, _| {
                choose(
                    text,
                    &[
                        (Counting::RoundTrips, &["round trips", "round trip"]),
                        (Counting::Steps, &["steps", "step"]),
                    ],
                )
            }),
            Label::Rate => reader.set(&mut settings.rate, field, |text, _| rate(text, language)),
            Label::History => reader.set(&mut settings.history, field, text),
            Label::EffortColumn => reader.set(&mut settings.effort_column, field, text),
            Label::SizeColumn => reader.set(&mut settings.size_column, field, text),
            Label::Model => reader.set(&mut settings.model, field, text),
            _ => read_pairs(reader, field, &mut settings),
        }
    }
    check_together(reader, &settings);
    settings
}

fn read_pairs(reader: &mut Reader, field: Field, settings: &mut Settings) {
    let tree = reader.tree;
    let stated = |span| Stated { value: tree.slice(span).to_owned(), span };
    for (_, pair) in tree.children(field.index) {
        match field.label {
            Label::CostDrivers => rate_driver(reader, pair, &mut settings.ratings),
            Label::Cocomo => rate_cocomo(reader, pair, settings),
            Label::Attributes => settings.attributes.push((stated(pair.label), stated(pair.text))),
            Label::Rules => settings
                .rules
                .extend(severity(reader, pair).map(|level| (stated(pair.label), level))),
            _ => {}
        }
    }
}

/// A rating may be followed by its reason: `4 (payments)` or `4 - payments`.
fn rating_text<'a>(reader: &Reader<'a>, pair: &Node) -> &'a str {
    let text = reader.tree.slice(pair.text);
    let cut = [text.find('('), text.find(" // ")].into_iter().flatten().min();
    reader.tree.slice(reader.tidy(&text[..cut.unwrap_or(text.len())]))
}

fn rate_driver(reader: &mut Reader, pair: &Node, ratings: &mut Ratings) {
    let name = reader.tree.slice(pair.label);
    let Some(id) = DriverId::named(name) else {
        let likely = closest(name, DRIVERS.iter().map(|driver| driver.name));
        let advice = likely
            .map_or("`reqlens explain unknown-driver` lists them".to_owned(), |likely| {
                format!("did you mean `{likely}`?")
            });
        let message = format!("`{name}` is not a cost driver, and is left out; {advice}");
        reader.problem(ProblemKind::UnknownDriver, pair.label, message).likely =
            likely.map(str::to_owned);
        return;
    };
    match values::number(rating_text(reader, pair), reader.language) {
        _ if ratings.stated(id).is_some() => reader.repeated(pair.label),
        Ok(rating) if rating <= 5.0 => ratings.set(id, rating),
        _ => {
            let message = format!("`{name}` is left unrated: write a rating from 0 to 5");
            reader.problem(ProblemKind::RatingOutOfRange, pair.text.or(pair.label), message);
        }
    }
}

fn rate_cocomo(reader: &mut Reader, pair: &Node, settings: &mut Settings) {
    let (name, value) = (reader.tree.slice(pair.label), rating_text(reader, pair));
    let slot = match words::key(name).as_str() {
        "linesperpoint" => &mut settings.lines_per_point,
        "kloc" => &mut settings.kloc,
        _ => return rate_cocomo_factor(reader, pair, &mut settings.cocomo),
    };
    match values::number(value, reader.language).and_then(positive) {
        _ if slot.is_some() => reader.repeated(pair.label),
        Ok(number) => *slot = Some(number),
        Err(advice) => {
            reader.problem(
                ProblemKind::InvalidValue,
                pair.text.or(pair.label),
                format!("`{name}` is left out: {advice}"),
            );
        }
    }
}

fn rate_cocomo_factor(reader: &mut Reader, pair: &Node, ratings: &mut cocomo::Ratings) {
    let name = reader.tree.slice(pair.label);
    if cocomo::FactorId::named(name).is_some_and(|id| ratings.stated(id).is_some()) {
        return reader.repeated(pair.label);
    }
    let Err(error) = ratings.set(name, rating_text(reader, pair)) else { return };
    let (kind, span, likely) = match &error {
        cocomo::RatingError::UnknownFactor { suggestion, .. } => {
            (ProblemKind::UnknownDriver, pair.label, *suggestion)
        }
        _ => (ProblemKind::RatingOutOfRange, pair.text.or(pair.label), None),
    };
    reader.problem(kind, span, error.to_string()).likely = likely.map(str::to_owned);
}

fn severity(reader: &mut Reader, pair: &Node) -> Option<Option<Severity>> {
    let levels = [
        (None, &["off"][..]),
        (Some(Severity::Hint), &["hint"]),
        (Some(Severity::Warning), &["warning", "warn"]),
        (Some(Severity::Error), &["error"]),
    ];
    let level = choose(rating_text(reader, pair), &levels);
    if let Err(advice) = &level {
        let message =
            format!("`{}` keeps its usual severity: {advice}", reader.tree.slice(pair.label));
        reader.problem(ProblemKind::InvalidValue, pair.text.or(pair.label), message);
    }
    level.ok()
}

fn check_together(reader: &mut Reader, settings: &Settings) {
    if let Some(budget) = settings.budget.as_ref().filter(|_| settings.budget_hours().is_none()) {
        let message = "a budget in money needs an `Hourly cost` above 0 in the same currency";
        reader.problem(ProblemKind::InvalidValue, budget.span, message.to_owned());
    }
    if let Some(basis) = settings.size_basis.filter(|basis| basis.value != settings.basis()) {
        let message = format!(
            "`Rate` sets the size basis to `{}`; remove this line or that one",
            settings.basis().name()
        );
        reader.problem(ProblemKind::InvalidValue, basis.span, message);
    }
}

fn positive(number: f64) -> Result<f64, String> {
    if number > 0.0 { Ok(number) } else { Err("write a number above 0".to_owned()) }
}

fn language_named(name: &str) -> Result<&'static Language, String> {
    Language::named(name).ok_or_else(|| {
        let codes: Vec<String> =
            LANGUAGES.iter().map(|language| format!("`{}`", language.code)).collect();
        format!("write one of {}", codes.join(", "))
    })
}

fn team(text: &str, language: &Language) -> Result<f64, String> {
    match values::leading_number(text, language)? {
        (people, noun) if !noun.contains(|c: char| c.is_ascii_digit()) => positive(people),
        _ => Err("write one number of people, such as `4`".to_owned()),
    }
}

fn budget(text: &str, language: &Language) -> Result<Budget, String> {
    match (values::effort(text, language), values::money(text, language)) {
        (Ok(hours), _) => positive(hours).map(Budget::Hours),
        (_, Ok(money)) if !money.currency.is_empty() => {
            positive(money.amount).map(|_| Budget::Money(money))
        }
        (Err(hours), Err(money)) if hours == money => Err(hours),
        _ => Err("write hours such as `900 h`, or money such as `80000 EUR`".to_owned()),
    }
}

fn rate(text: &str, language: &Language) -> Result<Rate, String> {
    let advice =
        || "write hours and a size unit, such as `20 h per UCP` or `3-6 h per USP`".to_owned();
    let (Interval { low, high }, rest) = values::leading_interval(text, language)?;
    let (hours, rest) = values::effort_unit(rest).ok_or_else(advice)?;
    let unit = rest.rsplit([' ', '/']).next().unwrap_or(rest);
    let per =
        choose(unit, &[(Basis::Ucp, &["ucp"]), (Basis::Usp, &["usp"])]).map_err(|_| advice())?;
    if rest.contains(|c: char| c.is_ascii_digit()) {
        return Err(advice());
    }
    Ok(Rate { hours: Interval { low: positive(low)? * hours, high: high * hours }, per })
}
