//! The columns that hold a project's measures.

use super::cell::Numbers;
use super::roles::{Counted, SizeColumn};
use super::table::{Record, Table};
use super::{Counts, Element, Measures, Total};
use crate::drivers::Ratings;
use crate::size::{ByMeasure, Measure};

pub fn counts_name(element: Element) -> String {
    format!("{}_counts", element.name())
}

/// The names of the 17 USP classes, in the order of [`Counts::classes`].
pub fn class_names() -> impl Iterator<Item = String> {
    Element::USP.into_iter().flat_map(|element| {
        (1..=element.scale().classes().len())
            .map(move |class| format!("{}_class_{class}", element.name()))
    })
}

/// A column of numbers that are not negative. Any other cell is missing.
struct Figures {
    column: usize,
    numbers: Numbers,
    factor: f64,
}

impl Figures {
    fn new(table: &Table, column: usize) -> Self {
        Self { column, numbers: Numbers::of(table, column), factor: 1.0 }
    }

    fn get(&self, record: &Record) -> Option<f64> {
        let number = self.numbers.read(record.get(self.column), record.line).ok()??;
        (number >= 0.0).then_some(number * self.factor)
    }
}

/// What a size column's cells are multiplied by to give its unit.
pub fn size_factor(table: &Table, column: usize, counted: Counted) -> f64 {
    let figures = Figures::new(table, column);
    counted.factor(&Vec::from_iter(table.records.iter().filter_map(|record| figures.get(record))))
}

pub struct MeasureColumns {
    totals: Vec<(Total, Figures)>,
    classes: Option<Vec<Figures>>,
    counts: Option<Vec<usize>>,
    /// Karner's two factors, where a table gives them in place of ratings.
    factors: Option<(Figures, Figures)>,
}

impl MeasureColumns {
    pub fn of(table: &Table, size: &SizeColumn) -> Self {
        let figures = |name: &str| Some(Figures::new(table, table.position(name)?));
        // The size comes last, so that it prevails over another column in the same unit.
        let others = table
            .named()
            .filter(|&(column, _)| column != size.column)
            .map(|(column, name)| (column, Counted::named(name)));
        let totals = others.chain([(size.column, size.counted)]).filter_map(|(column, counted)| {
            let factor = size_factor(table, column, counted?);
            Some((counted?.total(), Figures { factor, ..Figures::new(table, column) }))
        });
        Self {
            totals: totals.collect(),
            classes: class_names().map(|name| figures(&name)).collect(),
            counts: Element::ALL
                .into_iter()
                .map(|element| table.position(&counts_name(element)))
                .collect(),
            factors: figures("TCF").zip(figures("ECF")),
        }
    }

    pub fn holds(&self, column: usize) -> bool {
        let figures =
            self.totals.iter().map(|(_, figures)| figures).chain(self.classes.iter().flatten());
        figures
            .map(|figures| figures.column)
            .chain(self.counts.iter().flatten().copied())
            .any(|held| held == column)
    }

    /// What the row states, and what follows from that.
    pub fn read(&self, record: &Record, ratings: &Ratings) -> Measures {
        let mut measures = Measures::default();
        for (measure, figures) in &self.totals {
            if let Some(total) = figures.get(record).filter(|&total| total > 0.0) {
                measures.set(*measure, total);
            }
        }
        let stated =
            self.factors.as_ref().and_then(|(tcf, ecf)| Some(tcf.get(record)? * ecf.get(record)?));
        let mut adjustments = ByMeasure::new(|measure| ratings.adjustment(measure));
        adjustments[Measure::Ucp] = stated.unwrap_or(adjustments[Measure::Ucp]);
        complete(&mut measures, adjustments);
        if let Some(counts) = self.counts.as_ref().and_then(|columns| counts(record, columns)) {
            measures.set_counts(counts);
        } else if let Some(columns) = &self.classes {
            let classes: Option<Vec<f64>> =
                columns.iter().map(|figures| figures.get(record)).collect();
            measures.classes = classes.and_then(|classes| classes.try_into().ok());
        }
        measures
    }
}

/// Fills in adjusted points from unadjusted ones, and crisp for fuzzy or the reverse.
fn complete(measures: &mut Measures, adjustments: ByMeasure<f64>) {
    let mut fill = |wanted: Total, from: Total, factor: f64| {
        if let (None, Some(total)) = (measures.get(wanted), measures.get(from)) {
            measures.set(wanted, total * factor);
        }
    };
    Total::all().for_each(|measure| fill(measure, measure.twin(), 1.0));
    for (measure, factor) in adjustments.iter() {
        for unadjusted in [Total::fuzzy(measure), Total::crisp(measure)] {
            fill(unadjusted.adjusted(), unadjusted, factor);
        }
    }
}

/// Reads cells such as `5x3 9x1`: three elements with a count of 5, and one with 9.
fn counts(record: &Record, columns: &[usize]) -> Option<Counts> {
    const MOST: usize = 1000;
    let mut counts = Counts::default();
    for (element, &column) in Element::ALL.into_iter().zip(columns) {
        for (index, pair) in record.get(column).split_whitespace().enumerate() {
            let (count, times) = pair.split_once('x').filter(|_| index < MOST)?;
            let times: f64 = times.parse().ok().filter(|times| (0.0..1e9).contains(times))?;
            counts.add(element, count.parse().ok()?, times);
        }
    }
    (counts != Counts::default()).then_some(counts)
}
