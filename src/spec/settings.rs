//! The `Project:` block.

use super::Cause;
use super::reader::{Field, FieldReader};
use super::values::{self, Interval, Money, ValueError, choose};
use crate::drivers::{DRIVERS, DriverId, Measure, Ratings, cocomo};
use crate::language::{BlockKind, ENGLISH, LANGUAGES, Label, Language, is_value, shape};
use crate::syntax::{Line, Node, Role, Tree};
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
    Only(Measure),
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
    pub per: Measure,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub name: String,
    /// The files, folders and patterns of the documents that are read in place.
    pub sources: Vec<Stated<String>>,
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
    /// Hours follow each of these equally.
    pub fn measures(&self) -> &[Measure] {
        match self {
            Self::Both => &[Measure::Usp, Measure::Ucp],
            Self::Only(measure) => std::slice::from_ref(measure),
        }
    }

    pub fn name(self) -> &'static str {
        if let Self::Only(measure) = self { measure.key() } else { "both" }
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
            .map(|rate| Basis::Only(rate.per))
            .or(self.size_basis.map(|basis| basis.value))
            .unwrap_or_default()
    }

    /// A budget in money needs an hourly cost in the same currency.
    pub fn budget_hours(&self) -> Option<f64> {
        match &self.budget.as_ref()?.value {
            Budget::Hours(hours) => Some(*hours),
            Budget::Money(money) => {
                let cost = self.hourly_cost.as_ref().filter(|cost| cost.amount > 0.0)?;
                cost.goes_with(money).then(|| money.amount / cost.amount)
            }
        }
    }

    /// The language that a `Project:` block asks for. It decides how the block itself is read,
    /// so the setting is looked for under each language's label.
    pub fn language_of(text: &str) -> &'static Language {
        let stated_in = |language: &&'static Language| {
            let tree = Tree::parse(text, language);
            let reader = FieldReader::new(&tree, language);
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

pub(super) fn read(reader: &mut FieldReader) -> Settings {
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
            Label::Sources => settings.sources.extend(paths(reader, field)),
            Label::Language => {
                reader.set(&mut stated_language, field, |text, _| language_named(text))
            }
            Label::Budget => reader.set(&mut settings.budget, field, |text, span| {
                Ok(Stated { value: values::budget(text, language)?, span })
            }),
            Label::HourlyCost => reader
                .set(&mut settings.hourly_cost, field, |text, _| values::money(text, language)),
            Label::Team => {
                reader.set(&mut settings.team, field, |text, _| values::team(text, language))
            }
            Label::SizeBasis => reader.set(&mut settings.size_basis, field, |text, span| {
                let bases = [Basis::Both].into_iter().chain(Measure::ALL.map(Basis::Only));
                let bases: Vec<_> = bases.map(|it| (it, it.name())).collect();
                Ok(Stated { value: choose(text, &bases)?, span })
            }),
            Label::CountTransactionsAs => reader.set(&mut settings.counting, field, |text, _| {
                choose(text, &[Counting::RoundTrips, Counting::Steps].map(|it| (it, it.name())))
            }),
            Label::Rate => {
                reader.set(&mut settings.rate, field, |text, _| values::rate(text, language))
            }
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

/// A path may be `..` or open with `**`, so its lines are read with no mark taken off but a bullet.
fn paths(reader: &FieldReader, field: Field) -> Vec<Stated<String>> {
    let tree = reader.tree;
    let is_next_field = |line: &&Line| match line.role {
        Role::Starts(node) => node != field.index && tree.nodes[node as usize].parent.is_none(),
        _ => false,
    };
    let lines = tree.lines[field.node.line as usize..].iter().take_while(|it| !is_next_field(it));
    let texts = lines.filter(|line| line.role != Role::Comment).enumerate().map(|(at, line)| {
        let text = tree.slice(line.content);
        if at == 0 { text.split_once(words::COLONS).map_or("", |it| it.1) } else { text }
    });
    let stated =
        |path: &str| Stated { value: path.to_owned(), span: Span::locate(path, &tree.text) };
    texts.flat_map(shape::paths).map(stated).collect()
}

fn read_pairs(reader: &mut FieldReader, field: Field, settings: &mut Settings) {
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

fn rate_driver(reader: &mut FieldReader, pair: &Node, ratings: &mut Ratings) {
    let name = reader.tree.slice(pair.label);
    let Some(id) = DriverId::named(name) else {
        let likely = closest(name, DRIVERS.iter().map(|driver| driver.name));
        return reader.problem(pair.label, Cause::UnknownDriver { likely });
    };
    match values::rating(reader.tree.slice(pair.text), reader.language) {
        _ if ratings.stated(id).is_some() => reader.problem(pair.label, Cause::Repeated),
        Some(rating) => ratings.set(id, rating),
        None => {
            reader.problem(pair.text.or(pair.label), Cause::BadDriverRating { name: pair.label })
        }
    }
}

fn rate_cocomo(reader: &mut FieldReader, pair: &Node, settings: &mut Settings) {
    let slot = match reader.tree.slice(pair.label) {
        name if is_value(name, "lines per point") => &mut settings.lines_per_point,
        name if is_value(name, "kloc") => &mut settings.kloc,
        _ => return rate_cocomo_factor(reader, pair, &mut settings.cocomo),
    };
    match values::explained_number(reader.tree.slice(pair.text), reader.language) {
        _ if slot.is_some() => reader.problem(pair.label, Cause::Repeated),
        Ok(number) => *slot = Some(number),
        Err(error) => {
            reader.problem(pair.text.or(pair.label), Cause::BadValue { name: pair.label, error })
        }
    }
}

fn rate_cocomo_factor(reader: &mut FieldReader, pair: &Node, ratings: &mut cocomo::Ratings) {
    let name = reader.tree.slice(pair.label);
    if cocomo::FactorId::named(name).is_some_and(|id| ratings.stated(id).is_some()) {
        return reader.problem(pair.label, Cause::Repeated);
    }
    let Err(error) = ratings.set(name, reader.tree.slice(pair.text)) else { return };
    let is_unknown = matches!(error, cocomo::RatingError::UnknownFactor { .. });
    let span = if is_unknown { pair.label } else { pair.text.or(pair.label) };
    reader.problem(span, Cause::BadCocomoRating { name: pair.label, value: pair.text, error });
}

fn severity(reader: &mut FieldReader, pair: &Node) -> Option<Option<Severity>> {
    let levels = [
        (None, "off"),
        (Some(Severity::Hint), "hint"),
        (Some(Severity::Warning), "warning"),
        (Some(Severity::Error), "error"),
    ];
    let written = reader.tree.slice(pair.text);
    let report = |error| {
        reader.problem(pair.text.or(pair.label), Cause::BadSeverity { name: pair.label, error })
    };
    choose(shape::without_reason(written), &levels).map_err(report).ok()
}

fn check_together(reader: &mut FieldReader, settings: &Settings) {
    if let Some(Stated { value: Budget::Money(budget), span }) = &settings.budget
        && settings.budget_hours().is_none()
    {
        let cause = match &settings.hourly_cost {
            Some(cost) if !cost.goes_with(budget) => Cause::CurrenciesDiffer {
                budget: budget.currency.clone(),
                hourly_cost: cost.currency.clone(),
            },
            _ => Cause::BudgetWithoutHourlyCost,
        };
        reader.problem(*span, cause);
    }
    if let Some(basis) = settings.size_basis.filter(|basis| basis.value != settings.basis()) {
        reader.problem(basis.span, Cause::BasisSetByRate(settings.basis()));
    }
}

fn language_named(name: &str) -> Result<&'static Language, ValueError> {
    let codes = || ValueError::NotOneOf(LANGUAGES.iter().map(|it| it.code).collect());
    Language::named(name).ok_or_else(codes)
}
