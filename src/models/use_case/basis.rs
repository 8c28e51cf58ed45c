use crate::history::{Case, Counts, Dataset, Element, Total};
use crate::models::Lack;
use crate::size::Measure;

/// Which elements a model weighs. Learners take transactions where a history has nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Basis {
    Usp,
    Transactions,
}

/// Elements of one kind and count, and how many there are.
pub(super) type Part = (Element, u32, f64);

impl Basis {
    pub fn of(data: &Dataset) -> Self {
        let known = |basis: Self| data.rows.iter().any(|row| basis.classes(&row.case).is_ok());
        if known(Self::Transactions) && !known(Self::Usp) { Self::Transactions } else { Self::Usp }
    }

    pub fn elements(self) -> &'static [Element] {
        match self {
            Self::Usp => &Element::USP,
            Self::Transactions => &[Element::UseCase],
        }
    }

    fn lack(self) -> Lack {
        let (needs, columns) = match self {
            Self::Usp => {
                ("the counts of the use cases' elements", "`scenario_counts` and the rest")
            }
            Self::Transactions => ("each use case's transactions", "`transaction_counts`"),
        };
        let remedy = format!("add {columns} to the table, as `record` does from written steps");
        Lack::new(needs, remedy)
    }

    /// Fails unless at least `least` of the data's rows are `usable`.
    pub fn unless_projects(self, data: &Dataset, usable: usize, least: usize) -> Result<(), Lack> {
        if usable >= least {
            return Ok(());
        }
        Lack::unless_rows(data, least)?;
        let Lack { needs, remedy } = self.lack();
        Err(Lack::new(format!("{needs} in {least} finished projects and has {usable}"), remedy))
    }

    pub fn parts(self, case: &Case) -> Result<Vec<Part>, Lack> {
        let of = |counts: &Counts, element| -> Vec<Part> {
            counts.of(element).iter().map(|&(count, times)| (element, count, times)).collect()
        };
        let counts = case.measures.counts.as_ref().ok_or_else(|| self.lack())?;
        let parts: Vec<Part> = self.elements().iter().flat_map(|&kind| of(counts, kind)).collect();
        if parts.iter().any(|part| part.2 > 0.0) { Ok(parts) } else { Err(self.lack()) }
    }

    /// How many elements each class holds, with the class's published weight.
    pub fn classes(self, case: &Case) -> Result<Vec<(f64, f64)>, Lack> {
        let numbers = match self {
            Self::Usp => case.measures.classes.ok_or_else(|| self.lack())?.to_vec(),
            Self::Transactions => {
                let mut numbers = vec![0.0; Element::UseCase.scale().classes().len()];
                for (element, count, times) in self.parts(case)? {
                    numbers[element.scale().class(count)] += times;
                }
                numbers
            }
        };
        if numbers.iter().sum::<f64>() <= 0.0 {
            return Err(self.lack());
        }
        let classes = self.elements().iter().flat_map(|element| element.scale().classes());
        Ok(numbers.into_iter().zip(classes.map(|class| class.1)).collect())
    }

    pub fn crisp_points(self, case: &Case) -> Result<f64, Lack> {
        Ok(self.classes(case)?.iter().map(|(number, weight)| number * weight).sum())
    }

    /// Adjusted points for one unadjusted point: as the table states them, or by the ratings.
    pub fn adjustment(self, data: &Dataset, case: &Case) -> f64 {
        let measure = if self == Self::Usp { Measure::Usp } else { Measure::Ucp };
        let (plain, rated) = (Total::crisp(measure), data.ratings(case).adjustment(measure));
        let stated = case.measures.get(plain.adjusted()).zip(case.measures.get(plain));
        stated.map(|(adjusted, plain)| adjusted / plain).filter(|x| x.is_normal()).unwrap_or(rated)
    }
}

/// The points of all these parts, where `weight` gives one element's.
pub(super) fn total(parts: &[Part], weight: impl Fn(Element, u32) -> f64) -> f64 {
    parts.iter().map(|&(element, count, times)| times * weight(element, count)).sum()
}
