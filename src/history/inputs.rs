//! Works out what kind of input a column is, and reads its cells.

use rustc_hash::FxHashMap;

use super::cell::{self, Numbers};
use super::table::{Record, Table};
use super::{Column, Fault, Kind, Problem, Value};
use crate::drivers::cocomo::{Edition, FactorId, Mode, Scale, parse_level};
use crate::drivers::{Driver, DriverId};
use crate::language::history::ORDINARY_ACRONYMS;
use crate::text::{closest, words};

/// A cell, before its column's kind is known.
#[derive(Clone, Copy, PartialEq)]
enum Said {
    Nothing,
    Number(f64),
    Level(f64),
    Text,
}

/// What the names of all columns say about how to read each one.
pub struct Vocabulary {
    edition: Edition,
    is_cocomo: bool,
    /// Other questionnaires also number their factors T01, T02 and on, past Karner's thirteen.
    has_karner_codes: bool,
}

impl Vocabulary {
    pub fn of(table: &Table) -> Self {
        let named_in = |edition| {
            FactorId::of(edition)
                .filter(|(_, scale)| table.position(scale.acronym).is_some())
                .count()
        };
        let (old, new) = (named_in(Edition::Cocomo81), named_in(Edition::Cocomo2));
        Self {
            edition: if old > new { Edition::Cocomo81 } else { Edition::Cocomo2 },
            is_cocomo: old.max(new) >= 3,
            has_karner_codes: table.position("T14").is_none(),
        }
    }

    fn driver(&self, name: &str) -> Option<DriverId> {
        DriverId::named(name)
            .filter(|_| self.has_karner_codes || !name.contains(|c: char| c.is_ascii_digit()))
    }

    fn scale(&self, name: &str) -> Option<&'static Scale> {
        let factor = FactorId::named(name)?.factor();
        factor.scale(self.edition).or_else(|| factor.scales().next())
    }

    /// Whether a column's name is a cost driver's. Its cells may yet show that it is none.
    pub fn may_rate(&self, name: &str) -> bool {
        self.driver(name).is_some() || self.scale(name).is_some() || is_mode(name)
    }

    /// Whether the table has a COCOMO rating, and not just a column called `team` or `time`.
    pub fn rates_cocomo(&self, table: &Table) -> bool {
        let is_acronym = |name| !ORDINARY_ACRONYMS.contains(&words::key(name).as_str());
        let rates = |name| self.scale(name).is_some() && self.driver(name).is_none();
        self.is_cocomo || table.names().any(|name| is_acronym(name) && rates(name))
    }

    /// The driver that a column of ratings nearly names, as `securty` does, if the table lacks it.
    pub fn misspelt(
        &self,
        table: &Table,
        records: &[&Record],
        column: usize,
    ) -> Option<&'static str> {
        let name = Some(table.name(column)).filter(|name| !self.may_rate(name))?;
        let drivers = DriverId::all().map(DriverId::driver);
        let names = drivers.flat_map(Driver::names);
        let acronyms = FactorId::of(self.edition).map(|(_, scale)| scale.acronym);
        let known = names.chain(acronyms.filter(|_| self.is_cocomo));
        let close =
            closest(&name.replace('_', " "), known.filter(|it| table.position(it).is_none()))?;
        let reading = Reading::choose(close, &cells(table, records, column).ok()?, self, false)?;
        matches!(reading, Reading::Driver(_) | Reading::Cocomo(_)).then_some(close)
    }
}

pub fn is_mode(name: &str) -> bool {
    matches!(words::key(name).as_str(), "mode" | "devmode")
}

pub struct Input {
    pub column: Column,
    /// One for each record.
    pub values: Vec<Value>,
    pub warnings: Vec<Problem>,
}

impl Input {
    /// Whether it is a driver of UCP, USP or COCOMO.
    pub fn is_published(&self) -> bool {
        match &self.column.kind {
            Kind::Driver(_) | Kind::Cocomo(_) => true,
            Kind::Category(labels) => {
                is_mode(&self.column.name)
                    && labels.iter().all(|label| Mode::parse(label).is_some())
            }
            Kind::Number => false,
        }
    }
}

pub fn read(
    table: &Table,
    records: &[&Record],
    column: usize,
    vocabulary: &Vocabulary,
    as_category: bool,
) -> Result<Input, Problem> {
    let name = table.name(column);
    let said = if as_category { Vec::new() } else { cells(table, records, column)? };
    let Some(reading) = Reading::choose(name, &said, vocabulary, table.nominal.contains(&column))
        .filter(|_| !as_category)
    else {
        return Ok(categories(name, records, column));
    };
    let mut warnings = Vec::new();
    let values = said.iter().zip(records).map(|(&said, record)| {
        reading.value(said).unwrap_or_else(|| {
            let (text, column, wanted) = (record.get(column).into(), name.into(), reading.wanted());
            warnings.push(Fault::UnreadCell { text, column, wanted }.at(record.line));
            Value::Missing
        })
    });
    let values = values.collect();
    Ok(Input { column: Column { name: name.to_owned(), kind: reading.kind() }, values, warnings })
}

fn cells(table: &Table, records: &[&Record], column: usize) -> Result<Vec<Said>, Problem> {
    let numbers = Numbers::of(table, column);
    let read = |record: &&Record| -> Result<Said, Problem> {
        let text = record.get(column);
        if cell::is_missing(text) {
            return Ok(Said::Nothing);
        }
        let number = numbers.read(text.strip_suffix('%').map_or(text, words::trim), record.line)?;
        Ok(number
            .map(Said::Number)
            .or_else(|| parse_level(text).map(Said::Level))
            .unwrap_or(Said::Text))
    };
    let mut said: Vec<Said> = records.iter().map(read).collect::<Result<_, _>>()?;
    // Among counts, -1 is an old way to mark a missing value.
    let others = || {
        said.iter()
            .filter_map(|said| if let Said::Number(number) = *said { Some(number) } else { None })
            .filter(|&number| number != -1.0)
    };
    if others().all(|number| number >= 0.0) && others().any(|number| number > 1.0) {
        said.iter_mut()
            .filter(|said| **said == Said::Number(-1.0))
            .for_each(|said| *said = Said::Nothing);
    }
    Ok(said)
}

/// The ways to read a column that is not one of categories.
#[derive(Clone, Copy)]
enum Reading {
    Cocomo(&'static Scale),
    Driver(DriverId),
    Number,
    /// Words such as low and high, under a name that no method knows.
    Ordered,
}

impl Reading {
    /// The first reading that suits most of the cells.
    fn choose(name: &str, said: &[Said], vocabulary: &Vocabulary, nominal: bool) -> Option<Self> {
        let filled = || said.iter().copied().filter(|&said| said != Said::Nothing);
        let suited =
            |reading: &Self| filled().filter(|&said| reading.value(said).is_some()).count();
        let in_words = filled().any(|said| matches!(said, Said::Level(_)));
        let is_acronym = vocabulary.is_cocomo
            || in_words
            || !ORDINARY_ACRONYMS.contains(&words::key(name).as_str());
        let readings = [
            vocabulary
                .scale(name)
                .filter(|_| is_acronym && (in_words || vocabulary.driver(name).is_none()))
                .map(Self::Cocomo),
            vocabulary.driver(name).map(Self::Driver),
            (!nominal).then_some(Self::Number),
            Some(Self::Ordered).filter(|ordered| suited(ordered) == filled().count()),
        ];
        readings.into_iter().flatten().find(|reading| 3 * suited(reading) >= 2 * filled().count())
    }

    fn value(self, said: Said) -> Option<Value> {
        match (self, said) {
            (_, Said::Nothing) => Some(Value::Missing),
            (Self::Cocomo(scale), Said::Level(level)) => {
                Some(Value::Rating { level, multiplier: scale.value(level) })
            }
            (Self::Cocomo(scale), Said::Number(multiplier)) => {
                // Teams that calibrate COCOMO go somewhat beyond the published values.
                let (least, greatest) = scale.value_range();
                (0.7 * least..=1.3 * greatest)
                    .contains(&multiplier)
                    .then(|| Value::Rating { level: scale.level(multiplier), multiplier })
            }
            (Self::Driver(_), Said::Number(rating)) => {
                (0.0..=5.0).contains(&rating).then_some(Value::Number(rating))
            }
            (Self::Driver(_), Said::Level(level)) => Some(Value::Number((level + 1.0).min(5.0))),
            (Self::Number, Said::Number(number)) => Some(Value::Number(number)),
            (Self::Ordered, Said::Level(level)) => Some(Value::Number(level + 1.0)),
            _ => None,
        }
    }

    fn kind(self) -> Kind {
        match self {
            Self::Cocomo(scale) => Kind::Cocomo(scale.acronym.to_lowercase()),
            Self::Driver(id) => Kind::Driver(id),
            Self::Number | Self::Ordered => Kind::Number,
        }
    }

    fn wanted(self) -> &'static str {
        match self {
            Self::Cocomo(_) => "a COCOMO rating or multiplier",
            Self::Driver(_) => "a rating from 0 to 5",
            Self::Number => "a number",
            Self::Ordered => "a rating",
        }
    }
}

/// Labels are the same whatever their case and spacing. Signs count: C is not C++.
pub fn label_key(label: &str) -> String {
    words::composed(label).split(words::is_space).collect::<String>().to_lowercase()
}

fn categories(name: &str, records: &[&Record], column: usize) -> Input {
    let mut labels: Vec<String> = Vec::new();
    let mut indices = FxHashMap::default();
    let mut value = |text: &str| {
        let index = *indices.entry(label_key(text)).or_insert(labels.len());
        if index == labels.len() {
            labels.push(text.to_owned());
        }
        Value::Category(index)
    };
    let texts = records.iter().map(|record| record.get(column));
    let values = texts
        .map(|text| if cell::is_missing(text) { Value::Missing } else { value(text) })
        .collect();
    Input {
        column: Column { name: name.to_owned(), kind: Kind::Category(labels) },
        values,
        warnings: Vec::new(),
    }
}
