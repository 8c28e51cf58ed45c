//! Finds the rows that are not what they seem: totals, repeats and slipped digits.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::{has_two_readings, opens_with_figure};
use super::effort_column::EffortColumn;
use super::effort_unit::UsualRates;
use super::heading::Heading;
use super::problem::Skip;
use super::table::Record;
use super::{EffortUnit, Fault, Problem, label_key};
use crate::language::history::Term;
use crate::language::planning::Status;
use crate::learn::vector::upper_median;

/// A row with a usable effort and size.
pub struct Project<'a> {
    pub record: &'a Record,
    /// Its cell in the column of names, if the table has one.
    pub label: Option<&'a str>,
    pub effort: f64,
    /// The unit that this row gives its own effort.
    pub unit: Option<EffortUnit>,
    pub size: f64,
}

pub fn row_name(label: Option<&str>) -> Option<String> {
    let label = label.filter(|label| !label.is_empty())?;
    let is_number = label.bytes().all(|byte| byte.is_ascii_digit());
    Some(if is_number { format!("project {label}") } else { label.to_owned() })
}

impl Project<'_> {
    pub fn name(&self) -> String {
        row_name(self.label).unwrap_or_else(|| format!("line {}", self.record.line))
    }

    pub fn rate(&self) -> f64 {
        self.effort / self.size
    }

    pub fn convert_to(&mut self, unit: EffortUnit) {
        self.effort *= self.unit.and_then(|own| Some(own.hours()? / unit.hours()?)).unwrap_or(1.0);
    }

    /// What its name says, or its first cell if it has no name in words.
    fn heading(&self) -> Heading {
        let first = self.record.texts().find(|text| !text.is_empty());
        let label = self.label.filter(|label| !label.is_empty() && !opens_with_figure(label));
        Heading::read(label.or(first).unwrap_or_default())
    }

    /// Whether its label says this and no more: `Total 2024`, but not `Total Recall`.
    pub fn is_labelled(&self, term: Term) -> bool {
        let heading = self.heading();
        let around = [Term::Total, Term::Average, Term::Name, Term::Number, Term::Per];
        heading.has(&[term]) && heading.without(&around).is_empty()
    }

    fn subject(&self) -> String {
        row_name(self.label).unwrap_or("this row".into())
    }
}

/// Takes out each project that `judge` has a reason to skip, with a warning.
fn skip_where(
    projects: &mut Vec<Project>,
    warnings: &mut Vec<Problem>,
    mut judge: impl FnMut(&Project, &mut Vec<Problem>) -> Option<Skip>,
) {
    projects.retain(|project| {
        let Some(skip) = judge(project, warnings) else { return true };
        warnings.push(Fault::Skipped { row: project.subject(), skip }.at(project.record.line));
        false
    });
}

/// In a file with commas, `2.000` is 2. No project of 100 points was done in 2 hours.
pub fn drop_misread_thousands(
    projects: &mut Vec<Project>,
    effort: &EffortColumn,
    usual: &UsualRates,
    warnings: &mut Vec<Problem>,
) {
    skip_where(projects, warnings, |project, _| {
        let text = project.record.get(effort.column);
        let unit = project.unit.or(effort.stated.map(|stated| stated.0)).or(usual.unit)?;
        let is_misread = project.effort < 1000.0
            && has_two_readings(text)
            && usual.are_far_above(project.rate() * unit.hours()?);
        let fault = || Fault::TwoReadings { text: text.into(), number: project.effort };
        is_misread.then(|| Skip::Cell(fault().into()))
    });
}

/// A running or cancelled project has the hours of only a part of its size. Where none is marked as
/// finished, `active` and `approved` mean something else.
pub fn drop_unfinished(projects: &mut Vec<Project>, column: usize, warnings: &mut Vec<Problem>) {
    let status = |project: &Project| Status::of(project.record.get(column));
    if projects.iter().any(|project| status(project) == Status::Done) {
        skip_where(projects, warnings, |project, _| {
            let is_unfinished = !matches!(status(project), Status::Done | Status::Unknown);
            is_unfinished.then(|| Skip::Unfinished(project.record.get(column).into()))
        });
    }
}

/// Needs every effort in one unit.
pub fn screen(projects: &mut Vec<Project>, warnings: &mut Vec<Problem>) {
    drop_summaries(projects, warnings);
    drop_repeats(projects, warnings);
    name_outliers(projects, warnings);
}

/// The sums of some rows.
#[derive(Clone, Copy, Default)]
struct Sums {
    rows: f64,
    effort: f64,
    size: f64,
    rates: f64,
}

impl Sums {
    fn plus(self, project: &Project) -> Self {
        Self {
            rows: self.rows + 1.0,
            effort: self.effort + project.effort,
            size: self.size + project.size,
            rates: self.rates + project.rate(),
        }
    }

    /// Whether a row holds these sums, or with `parts` set to their number, these averages.
    fn are_in(self, project: &Project, parts: f64) -> bool {
        is_near(project.effort * parts, self.effort) && is_near(project.size * parts, self.size)
    }

    /// At one fixed rate, 100, 200 and 300 points are three projects that add up by chance.
    fn are_telling(self) -> bool {
        let mean_rate = self.rates / self.rows;
        self.rows >= 2.0 && (mean_rate * self.size / self.effort - 1.0).abs() > 1e-9
    }
}

/// The same, but for rounding.
fn is_near(one: f64, other: f64) -> bool {
    (one - other).abs() <= 0.005 * other
}

fn drop_summaries(projects: &mut Vec<Project>, warnings: &mut Vec<Problem>) {
    const FOOT_ROWS: usize = 3;
    let others = projects.iter().skip(1).fold(Sums::default(), Sums::plus);
    let foot = projects.iter().rev().take(FOOT_ROWS).map(|it| it.record.line).min().unwrap_or(0);
    let (mut above, mut group, mut last_group) = <(Sums, Sums, Sums)>::default();
    // In a first column of ratings, `average` is one of a few words that repeat.
    let are_names = 4 * distinct_labels(projects) > 3 * projects.len();
    let mut is_first = true;
    skip_where(projects, warnings, |project, _| {
        // A total on top sums the rows below it.
        let summed =
            if std::mem::take(&mut is_first) { [others; 3] } else { [above, group, last_group] };
        let at_foot = project.record.line >= foot;
        let is_average = at_foot && are_names && project.is_labelled(Term::Average);
        if project.is_labelled(Term::Total) || is_average || sums_up(project, summed, at_foot) {
            last_group = std::mem::take(&mut group);
            return Some(Skip::Summary);
        }
        (above, group) = (above.plus(project), group.plus(project));
        None
    });
}

/// `Total Recall` and `Media` may be projects, so their effort must show them to be summaries. Any
/// other label needs more evidence.
fn sums_up(project: &Project, summed: [Sums; 3], at_foot: bool) -> bool {
    let hints_at_summary = project.heading().has(&[Term::Total, Term::Average]);
    let is_unnamed = project.label == Some("");
    summed.into_iter().filter(|sums| sums.rows > 0.0).any(|sums| {
        let has_effort = |parts| is_near(project.effort * parts, sums.effort);
        if hints_at_summary {
            return has_effort(1.0) || has_effort(sums.rows);
        }
        let is_telling = sums.are_telling() || is_unnamed && sums.rows >= 2.0;
        let is_total = sums.are_in(project, 1.0) && (is_telling || sums.rows >= 3.0);
        let is_average = sums.are_in(project, sums.rows) && is_telling;
        // The last rows may sum one column only, or include a row that was skipped.
        let sums_one =
            has_effort(1.0) || is_near(project.size, sums.size) && project.effort > sums.effort;
        is_total
            || is_average && is_unnamed
            || (is_average || sums_one) && at_foot && sums.rows >= 3.0
    })
}

fn distinct_labels(projects: &[Project]) -> usize {
    projects.iter().map(|project| project.label).collect::<FxHashSet<_>>().len()
}

/// A row with another's name and cells is skipped. With no names, two projects may just be alike.
fn drop_repeats(projects: &mut Vec<Project>, warnings: &mut Vec<Problem>) {
    // A first column of words may hold a category, which tells no project from another.
    let has_names = 2 * distinct_labels(projects) >= projects.len();
    let mut seen: FxHashMap<_, (usize, String)> = FxHashMap::default();
    skip_where(projects, warnings, |project, warnings| {
        // `Depot (copy)` has the name of `Depot`.
        let name = project.label.and_then(|label| label.split('(').next());
        let (line, name) = (project.record.line, label_key(name.unwrap_or_default()));
        let cells = label_key(project.record.cells.as_slice());
        let key = (name.clone(), project.effort.to_bits(), project.size.to_bits());
        let (first, first_cells) = seen.entry(key).or_insert((line, cells.clone()));
        let is_named = has_names && !name.is_empty();
        if *first == line {
            return None;
        } else if is_named && *first_cells == cells {
            return Some(Skip::Repeats(*first));
        } else if is_named || *first_cells == cells {
            warnings.push(Fault::MayRepeat { row: project.subject(), first: *first }.at(line));
        }
        None
    });
}

/// Names a rate that lies far from the median, both as a factor and by the table's own scatter.
/// Real projects do overrun tenfold, so only one that no overrun explains is left out.
fn name_outliers(projects: &mut Vec<Project>, warnings: &mut Vec<Problem>) {
    let logs = || projects.iter().map(|project| project.rate().ln());
    let Some(usual) = upper_median(logs()) else { return };
    let scatter = scatter(logs().map(|log| (log - usual).abs()).collect());
    // Of two rows, either may be the wrong one. Among a hundred, one does little harm.
    let may_skip = (3..100).contains(&projects.len());
    skip_where(projects, warnings, |project, warnings| {
        let gap = project.rate().ln() - usual;
        let exceeds =
            |factor: f64, deviations: f64| gap.abs() > factor.ln().max(deviations * scatter);
        if exceeds(30.0, 6.0) && may_skip {
            return Some(Skip::Outlier(gap.exp()));
        } else if exceeds(5.0, 3.5) {
            let fault = Fault::Outlier { row: project.subject(), times: gap.exp() };
            warnings.push(fault.at(project.record.line));
        }
        None
    });
}

/// A standard deviation that a few wrong rows do not move, from the distances to the median. Long
/// tables mix kinds of project, so there it also covers nine rows in ten.
fn scatter(mut distances: Vec<f64>) -> f64 {
    // In a normal distribution, half lie within 0.674 deviations and nine in ten within 1.645.
    distances.sort_by(f64::total_cmp);
    let last = distances.len() - 1;
    let by_half = distances[last / 2] / 0.674;
    if distances.len() < 20 { by_half } else { by_half.max(distances[last * 9 / 10] / 1.645) }
}
