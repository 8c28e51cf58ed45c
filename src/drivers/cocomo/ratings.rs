use super::level::parse_multiplier;
use super::{Edition, FACTORS, Factor, FactorId, NOMINAL, Scale, parse_level};
use crate::language::is_value;
use crate::language::shape::{Parts, Rule, without_reason};
use crate::text::closest;

/// COCOMO 81's kind of project.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    Organic,
    #[default]
    Semidetached,
    Embedded,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Organic, Self::Semidetached, Self::Embedded];

    pub fn name(self) -> &'static str {
        match self {
            Self::Organic => "organic",
            Self::Semidetached => "semidetached",
            Self::Embedded => "embedded",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Organic => "A small team on familiar work, with loose constraints.",
            Self::Semidetached => "Mixed experience, and some tight constraints.",
            Self::Embedded => "Tight constraints from hardware, regulations or operations.",
        }
    }

    /// Reads a mode's name, or Boehm's abbreviation of it.
    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| is_value(text, mode.name()))
    }
}

/// A rating as it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rating {
    Level(f64),
    /// The multiplier itself, or a scale factor's own value.
    Value(f64),
}

impl Rating {
    pub fn level(self, scale: &Scale) -> f64 {
        match self {
            Self::Level(level) => level,
            Self::Value(value) => scale.level(value),
        }
    }

    pub fn value(self, scale: &Scale) -> f64 {
        match self {
            Self::Level(level) => scale.value(level),
            Self::Value(value) => value,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let number = || parse_multiplier(&Parts::of(Rule::factor, text)?).map(Self::Value);
        parse_level(text).map(Self::Level).or_else(number)
    }

    fn is_on(self, scale: &Scale) -> bool {
        let ((low, high), rating) = match self {
            Self::Level(level) => (scale.level_range(), level),
            Self::Value(value) => (scale.value_range(), value),
        };
        (low..=high).contains(&rating)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RatingError {
    UnknownFactor { likely: Option<&'static str> },
    NotAMode,
    NotARating(FactorId),
    OffScale(FactorId),
}

/// Every name that [`Ratings::set`] is usually given: both editions' acronyms, and `Mode`.
pub fn names() -> impl Iterator<Item = &'static str> {
    let mut acronyms: Vec<_> = FACTORS.iter().flat_map(Factor::scales).map(|s| s.acronym).collect();
    acronyms.dedup();
    acronyms.into_iter().chain(["Mode"])
}

/// A project's COCOMO ratings. What is not rated is nominal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ratings {
    pub mode: Option<Mode>,
    factors: [Option<Rating>; FACTORS.len()],
}

impl Ratings {
    /// Sets a factor, or `Mode`, from text. Either edition's acronym rates both.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), RatingError> {
        if is_value(name, "mode") {
            self.mode = Some(Mode::parse(without_reason(value)).ok_or(RatingError::NotAMode)?);
            return Ok(());
        }
        let Some(id) = FactorId::named(name) else {
            let full_names = FACTORS.iter().map(|factor| factor.name);
            let likely = closest(name, names().chain(full_names));
            return Err(RatingError::UnknownFactor { likely });
        };
        match Rating::parse(value) {
            Some(rating) if id.factor().scales().any(|scale| rating.is_on(scale)) => {
                self.rate(id, rating);
                Ok(())
            }
            Some(_) => Err(RatingError::OffScale(id)),
            None => Err(RatingError::NotARating(id)),
        }
    }

    pub fn rate(&mut self, id: FactorId, rating: Rating) {
        self.factors[id.0] = Some(rating);
    }

    pub fn stated(&self, id: FactorId) -> Option<Rating> {
        self.factors[id.0]
    }

    /// The stated rating, or else the level of its counterpart in the other edition.
    pub fn known(&self, id: FactorId) -> Option<Rating> {
        self.stated(id).or_else(|| {
            let other = id.counterpart()?;
            Some(Rating::Level(self.stated(other)?.level(other.factor().scales().next()?)))
        })
    }

    /// The known rating, or nominal.
    pub fn get(&self, id: FactorId) -> Rating {
        self.known(id).unwrap_or(Rating::Level(NOMINAL))
    }

    /// Whether no factor is rated.
    pub fn is_unrated(&self) -> bool {
        self.factors.iter().all(Option::is_none)
    }

    /// The value of each of an edition's factors.
    pub fn values(&self, edition: Edition) -> impl Iterator<Item = (FactorId, f64)> {
        FactorId::of(edition).map(|(id, scale)| (id, self.get(id).value(scale)))
    }

    /// The product of an edition's effort multipliers.
    pub fn multiplier(&self, edition: Edition) -> f64 {
        self.values(edition).filter(|(id, _)| !id.is_scale_factor()).map(|(_, v)| v).product()
    }

    /// The sum of COCOMO II's five scale factors.
    pub fn scale_sum(&self) -> f64 {
        self.values(Edition::Cocomo2).filter(|(id, _)| id.is_scale_factor()).map(|(_, v)| v).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_follow_the_edition_and_multipliers_stand_as_given() {
        let mut ratings = Ratings::default();
        for (name, value) in [("rely", "nominal-high"), ("AEXP", "vh"), ("Tool", "0,95")] {
            ratings.set(name, value).unwrap();
        }
        assert!((ratings.multiplier(Edition::Cocomo81) - 1.075 * 0.82 * 0.95).abs() < 1e-12);
        assert!((ratings.multiplier(Edition::Cocomo2) - 1.05 * 0.81 * 0.95).abs() < 1e-12);
        assert!((ratings.scale_sum() - 18.97).abs() < 1e-12);
    }

    #[test]
    fn what_is_no_rating_is_refused() {
        let rely = FactorId::named("RELY").unwrap();
        for (name, value, error) in [
            ("RELY", "9", RatingError::OffScale(rely)),
            ("RELY", "NaN", RatingError::NotARating(rely)),
            ("RELY", "nominal - hihg", RatingError::NotARating(rely)),
            ("Mode", "agile", RatingError::NotAMode),
        ] {
            assert_eq!(Ratings::default().set(name, value), Err(error));
        }
    }
}
